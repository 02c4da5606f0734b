#pragma once

#include <QScopeGuard>

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

namespace glint {

/// Values that are slow to make, each made once by the first thread that asks. No lock is held meanwhile, so only
/// threads that ask for the same key wait.
template<class Key, class Value>
class OnceMap
{
public:
    using Pointer = std::shared_ptr<const Value>;

    /// `make` may give up by returning null, and then a waiting thread takes over.
    template<class Make>
    Pointer get(const Key &key, const Make &make)
    {
        std::unique_lock lock(m_mutex);
        for (auto found = m_slots.find(key); found != m_slots.end(); found = m_slots.find(key)) {
            if (*found->second)
                return *found->second;
            m_settled.wait(lock);
        }
        const auto slot = m_slots[key] = std::make_shared<Pointer>();
        lock.unlock();

        Pointer value;
        const auto settle = qScopeGuard([&] {
            lock.lock();
            *slot = value;
            if (!value)
                std::erase_if(m_slots, [&](const auto &entry) { return entry.second == slot; });
            m_settled.notify_all();
        });
        value = make();
        return Pointer(value); // a copy, since the guard still needs it
    }

    /// Null unless it has been made.
    Pointer peek(const Key &key) const
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_slots.find(key);
        return found == m_slots.end() ? nullptr : *found->second;
    }

    /// All that has been made.
    std::map<Key, Pointer> values() const
    {
        const std::scoped_lock lock(m_mutex);
        std::map<Key, Pointer> made;
        for (const auto &[key, slot] : m_slots) {
            if (*slot)
                made.emplace(key, *slot);
        }
        return made;
    }

    void set(const Key &key, Pointer value)
    {
        const std::scoped_lock lock(m_mutex);
        m_slots[key] = std::make_shared<Pointer>(std::move(value));
    }

    /// The value is null while it is being made; if it is removed then, only its maker gets it.
    void removeIf(const std::function<bool(const Key &, const Value *)> &isUnwanted)
    {
        const std::scoped_lock lock(m_mutex);
        std::erase_if(m_slots, [&](const auto &entry) { return isUnwanted(entry.first, entry.second->get()); });
    }

private:
    mutable std::mutex m_mutex;
    std::condition_variable m_settled;
    std::map<Key, std::shared_ptr<Pointer>> m_slots;
};

} // namespace glint
