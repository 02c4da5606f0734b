#include "core/conversion/motion.h"

#include "core/language/usage.h"

#include <QHash>
#include <QSet>

namespace glint::unity {
namespace {

using language::Declaration;
using language::Expression;
using language::Statement;
using Kind = Expression::Kind;

/// What a value has been through.
enum Trait { Projected = 1, Seen = 2, Changed = 4, Lit = 8 };

/// The variable or member that holds a value. All structs of a type share their members.
const Declaration *holderOf(const Expression &target)
{
    const bool isPart = target.kind == Kind::Swizzle || target.kind == Kind::Index;
    return isPart ? holderOf(target.operands[0]) : target.declaration;
}

int traitsOfEngines(const QString &name)
{
    static const QSet<QString> ofCamera{
        "unity_MatrixV",        "unity_MatrixInvV",          "unity_MatrixMV",
        "unity_MatrixTMV",      "unity_MatrixITMV",          "unity_CameraProjection",
        "_WorldSpaceCameraPos", "glstate_matrix_projection", "_ScreenParams"};
    if (name == "_WorldSpaceLightPos0" || name == "_MainLightPosition" || name == "glintLightPosition")
        return Lit;
    return name == "unity_MatrixVP" || name == "unity_MatrixMVP" ? Projected : ofCamera.contains(name) ? Seen : 0;
}

/// Follows values through a hook and all that it calls, without regard to their order.
class Flow
{
public:
    explicit Flow(const Declaration &hook)
    {
        for (const language::Usage usage({&hook}); const Declaration *function : usage.globals())
            add(*function);
        for (bool isGrowing = true; std::exchange(isGrowing, false);) {
            for (const Source &source : std::as_const(m_sources)) {
                int traits = of(*source.value, source.isUsers);
                if (source.alters)
                    traits |= changed(traits | m_traits.value(source.holder));
                int &known = m_traits[source.holder];
                isGrowing |= std::exchange(known, known | traits) != (known | traits);
            }
        }
    }

    int of(const Declaration &holder) const { return m_traits.value(&holder); }

private:
    struct Source
    {
        const Declaration *holder = nullptr;
        const Expression *value = nullptr;
        bool isUsers = false;
        bool alters = false; ///< It changes a part of what was there.
    };

    static bool isUsers(const Declaration &function)
    {
        return function.isOfEffect && !function.name.startsWith("glint");
    }
    /// What is changed after the projection is changed on the screen.
    static int changed(int traits) { return (traits & Projected) != 0 ? Changed | Seen : Changed; }

    void add(const Declaration &function)
    {
        const bool byUser = isUsers(function);
        if (function.isOfEffect && function.value) // a global variable
            m_sources.append({&function, &*function.value, true});
        const auto addStatement = [&](const Statement &s) {
            if (s.variable && s.variable->value)
                m_sources.append({s.variable.get(), &*s.variable->value, byUser});
            if (s.kind == Statement::Kind::Return && s.value)
                m_sources.append({&function, &*s.value, byUser});
        };
        const auto addExpression = [&](const Expression &e) {
            if (e.kind == Kind::Assign) {
                const Expression &target = e.operands[0];
                const bool isPart =
                    target.kind == Kind::Index || (target.kind == Kind::Swizzle && target.text != "w");
                m_sources.append({holderOf(target), &e.operands[1], byUser, byUser && (e.text != "=" || isPart)});
            }
            // A function that gives a plain value is followed through each call by itself.
            for (size_t i = 0; e.kind == Kind::Call && i < e.operands.size(); ++i) {
                const Declaration &parameter = *e.declaration->parts[i];
                if (parameter.passing != language::Passing::In && !parameter.type.structure)
                    m_sources.append({holderOf(e.operands[i]), &e, byUser, isUsers(*e.declaration)});
                if (!e.declaration->type.isPlain())
                    m_sources.append({&parameter, &e.operands[i], byUser});
            }
        };
        for (const Statement &statement : function.body) {
            forEachStatement(statement, addStatement);
            forEachExpression(statement, addExpression);
        }
    }

    int of(const Expression &e, bool byUser) const
    {
        if (e.kind == Kind::Member)
            return of(*e.declaration);
        if (e.kind == Kind::Name)
            return traitsOfEngines(e.declaration->name) | of(*e.declaration)
                   | (e.declaration->kind == Declaration::Kind::Uniform ? Changed : 0);
        int traits = 0;
        for (const Expression &operand : e.operands)
            traits |= of(operand, byUser);
        const bool computes = e.kind == Kind::Binary || e.kind == Kind::Unary || e.kind == Kind::Conditional
                              || e.kind == Kind::Intrinsic || e.kind == Kind::Sample;
        if (byUser && computes)
            traits |= changed(traits);
        return e.kind == Kind::Call ? traits | of(*e.declaration) : traits;
    }

    QList<Source> m_sources;
    QHash<const Declaration *, int> m_traits;
};

} // namespace

Motion motionOf(const Declaration &hook, const Declaration &position)
{
    const int traits = Flow(hook).of(position);
    const bool moves = (traits & Changed) != 0;
    return {moves, moves && (traits & Seen) != 0, moves && (traits & Lit) != 0};
}

} // namespace glint::unity
