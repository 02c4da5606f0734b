#include "core/conversion/state_lifting.h"

#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/hlsl_globals.h"
#include "core/language/interpreter.h"
#include "core/language/usage.h"

#include <QRegularExpression>

namespace glint::unity {
namespace {

using language::Declaration;
using language::Expression;
using language::Statement;
using language::Usage;
using Kind = Expression::Kind;

/// The variable or member that a statement gives a whole new value; null for any other.
const Declaration *setBy(const Statement &s)
{
    if (s.kind == Statement::Kind::Declare)
        return s.variable.get();
    const bool sets = s.kind == Statement::Kind::Evaluate && s.value->kind == Kind::Assign && s.value->text == "=";
    const Expression *target = sets ? s.value->operands.data() : nullptr;
    return target && (target->kind == Kind::Name || target->kind == Kind::Member) ? target->declaration : nullptr;
}

bool isGenerated(const Declaration &function)
{
    return function.name.startsWith("glint");
}

bool beginsWithScene(const Declaration &function)
{
    const Declaration *set = function.body.empty() ? nullptr : setBy(function.body[0]);
    return set && set->name == "glintScene";
}

QSet<const Declaration *> readBy(const Usage &usage)
{
    QSet<const Declaration *> read;
    const auto note = [&](const Expression &e) { read.insert(e.declaration); };
    for (const Declaration *global : usage.globals()) {
        if (global->value)
            forEachExpression(*global->value, note);
        for (const auto &member : global->parts) {
            if (!global->isOfEffect
                && (global->name == "Surface" || global->name == "Vertex")) // Glint reads those
                read.insert(member.get());
        }
        for (const Statement &s : global->body) {
            const bool isSetting = isGenerated(*global) && s.kind == Statement::Kind::Evaluate && setBy(s);
            if (!isSetting) {
                forEachExpression(s, note);
                continue;
            }
            forEachExpression(s.value->operands[1], note);
            for (const Expression &whole : s.value->operands[0].operands)
                forEachExpression(whole, note);
        }
    }
    return read;
}

bool callsUsersCode(const Statement &s)
{
    bool calls = false;
    forEachExpression(s, [&](const Expression &e) {
        calls |= e.kind == Kind::Call && e.declaration->isOfEffect && !isGenerated(*e.declaration);
    });
    return calls;
}

bool isZeroing(const Statement &assignment)
{
    const Expression &value = assignment.value->operands[1];
    return value.kind == Kind::Zero
           || (isConstant(value) && std::ranges::all_of(evaluateConstant(value), std::logical_not()));
}

class Lifter
{
public:
    Lifter(language::Module &module, const Usage &usage)
        : m_module(module), m_usage(usage),
          m_state(std::make_unique<Declaration>(Declaration::Kind::Struct, "UnityValues"))
    {
        m_state->type = {.base = language::Base::Struct, .structure = m_state.get()};
        m_state->remarks.before = {"What the code has as global variables in Unity."};
    }

    void run(const QList<const Declaration *> &entries)
    {
        for (const Declaration *global : m_usage.globals()) {
            if (global->kind == Declaration::Kind::Static)
                addMember(*global);
        }
        // Each function comes after those that it calls.
        for (const Declaration *global : m_usage.globals()) {
            const auto own = std::ranges::find(m_module.declarations, global, &std::unique_ptr<Declaration>::get);
            if (own != m_module.declarations.end() && global->kind == Declaration::Kind::Function)
                rewrite(**own, entries.contains(global));
        }
        m_module.declarations.push_back(std::move(m_state));
    }

private:
    /// An effect's struct cannot hold an array. The engine's arrays of lights have one element.
    void addMember(const Declaration &variable)
    {
        if (variable.type.length > 1) {
            reject(language::placeOf({}, language::isInLibrary(variable.at)
                                             ? language::Position{.file = m_module.file}
                                             : variable.at),
                   QString("an effect cannot have an array such as %1, which is global and not constant")
                       .arg(variable.name));
        }
        static const QRegularExpression enginePrefix("^(unity)?_(?=[A-Za-z])");
        Declaration &member = *m_state->parts.emplace_back(
            std::make_unique<Declaration>(Declaration::Kind::Member, QString(variable.name).remove(enginePrefix)));
        member.type = variable.type.element();
        m_members.insert(&variable, &member);
    }

    void rewrite(Declaration &function, bool isEntry)
    {
        Statement holding = declarationOf("unity", zeroOf(m_state->type));
        const Declaration &state = *holding.variable;
        bool isNeeded = false;
        editEach(function.body, [&](Expression &e) {
            if (e.kind == Kind::Index && e.operands[0].type.length == 1
                && m_members.contains(e.operands[0].declaration)) {
                e = Expression(e.operands[0]);
                e.type = e.type.element();
            }
        });
        editEach(function.body, [&](Expression &e) {
            if (e.kind == Kind::Name && m_members.contains(e.declaration)) {
                e = memberOf(nameOf(state), *m_members[e.declaration]);
                isNeeded = true;
            } else if (e.kind == Kind::Call && m_takers.contains(e.declaration)) {
                e.operands.push_back(nameOf(state));
                isNeeded = true;
            }
        });
        if (isNeeded && isEntry) {
            function.body.insert(function.body.begin(), std::move(holding));
        } else if (isNeeded) {
            Declaration &parameter = *function.parts.emplace_back(std::move(holding.variable));
            parameter.kind = Declaration::Kind::Parameter;
            parameter.passing = language::Passing::InOut;
            parameter.value.reset();
            m_takers.insert(&function);
        }
    }

    language::Module &m_module;
    const Usage &m_usage;
    std::unique_ptr<Declaration> m_state;
    QHash<const Declaration *, const Declaration *> m_members;
    QSet<const Declaration *> m_takers;
};

} // namespace

void dropIdleWork(language::Module &module, const QList<const Declaration *> &hooks)
{
    for (size_t dropped = 1; std::exchange(dropped, 0) > 0;) {
        const Usage usage(hooks);
        const QSet<const Declaration *> read = readBy(usage);
        const auto isIdle = [&](const Statement &s) {
            const Declaration *set = setBy(s);
            // While an effect reads l.shadow, Glint leaves shadows to it.
            return set && !read.contains(set) && set->kind != Declaration::Kind::Parameter && set->name != "shadow"
                   && set->name != "glintScene" && !callsUsersCode(s);
        };
        for (const auto &function : module.declarations) {
            if (isGenerated(*function) && usage.has(*function))
                dropped += std::erase_if(function->body, isIdle);
        }
    }
}

void liftStatics(language::Module &module, const QList<const Declaration *> &hooks)
{
    const Usage usage(hooks);
    QList<const Declaration *> entries;
    QHash<const Declaration *, size_t> lengths;
    for (const Declaration *global : usage.globals()) {
        if (beginsWithScene(*global))
            lengths.insert(entries.emplaceBack(global), global->body.size());
    }
    language::initializeStatics(module, entries);
    for (const auto &function : module.declarations) {
        if (!entries.contains(function.get()))
            continue;
        // The other statics are worked out from the scene, and start as zeros anyway.
        std::vector<Statement> &body = function->body;
        const auto scene = body.end() - std::ptrdiff_t(lengths[function.get()]);
        std::rotate(body.begin(), scene, scene + 1);
        body.erase(std::remove_if(body.begin() + 1, scene + 1, isZeroing), scene + 1);
    }
    Lifter(module, usage).run(entries);
}

} // namespace glint::unity
