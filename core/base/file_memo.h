#pragma once

#include "core/base/file_stamp.h"

#include <QCache>

#include <mutex>

namespace glint {

/// What was made of each file or folder, kept while that stays the same. Any thread may use it.
template<class Value>
class FileMemo
{
public:
    explicit FileMemo(qsizetype mostKept) : m_entries(mostKept) {}

    template<class Make>
    Value get(const QString &file, const Make &make)
    {
        const QString stamp = fileStamp(file);
        if (const std::scoped_lock lock(m_mutex); const Entry *known = m_entries[file]) {
            if (known->stamp == stamp)
                return known->value;
        }
        const bool isSettled = !isJustChanged(file);
        Value made = make();
        if (const std::scoped_lock lock(m_mutex); isSettled)
            m_entries.insert(file, new Entry{stamp, made});
        return made;
    }

    void forget(const QString &file)
    {
        const std::scoped_lock lock(m_mutex);
        m_entries.remove(file);
    }

private:
    struct Entry
    {
        QString stamp;
        Value value;
    };

    std::mutex m_mutex;
    QCache<QString, Entry> m_entries;
};

} // namespace glint
