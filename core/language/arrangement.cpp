#include "core/language/arrangement.h"

#include "core/language/building.h"

#include <QHash>
#include <QSet>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

constexpr int maxCallDepth = 64;
constexpr int maxCopies = 256;

bool takes(const Declaration &function, size_t count)
{
    return count <= function.parts.size()
           && std::all_of(function.parts.begin() + qsizetype(count), function.parts.end(),
                          [](const auto &parameter) { return parameter->value.has_value(); });
}

class Arranger
{
public:
    explicit Arranger(Module &module) : m_module(module), m_written(std::exchange(module.declarations, {}))
    {
        for (const auto &declared : m_written) {
            if (declared->kind == Declaration::Kind::Struct)
                m_structs.insert(declared->name);
            m_order.insert(declared.get(), m_order.size());
        }
    }

    void arrange()
    {
        const auto isFunction = [](const auto &declared) { return declared->kind == Declaration::Kind::Function; };
        // A function that moves up must still find its constants and structs above it.
        if (!isHlsl() && std::ranges::any_of(m_written, [](const auto &declared) { return declared->isExternal; }))
            std::ranges::stable_partition(m_written, std::not_fn(isFunction));
        for (const auto &declared : m_written) {
            if (isFunction(declared) && !declared->isExternal)
                m_functions[declared->name].append(declared.get());
        }
        for (auto &declared : m_written) {
            if (!declared)
                continue;
            if (!isFunction(declared)) {
                placeVariable(declared);
                continue;
            }
            m_announced.insert(declared->name);
            // In an effect, one that is never called is checked all the same.
            if (declared->isExternal && isHlsl() && !m_functions.contains(declared->name))
                m_module.declarations.push_back(copyOf(*declared));
            else if (!declared->isExternal && (!isHlsl() || placeholdersFor(*declared).isEmpty()))
                place(*declared, placeholdersFor(*declared), 0);
        }
    }

private:
    bool isHlsl() const { return m_module.flavor == Flavor::Hlsl; }

    /// Also for a struct.
    void placeVariable(std::unique_ptr<Declaration> &declared)
    {
        std::unique_ptr<Declaration> variable = std::move(declared);
        if (isHlsl() && variable->value) {
            editEach(*variable->value, [&](Expression &e) {
                if (e.kind == Kind::Call && m_announced.contains(e.text))
                    placeCallees(e, *variable, 0);
            });
        }
        m_module.declarations.push_back(std::move(variable));
    }

    /// A function that is announced ahead may need variables that are declared between there and its body.
    void placeVariablesBefore(const Declaration &function)
    {
        while (isHlsl() && m_variablesPlaced < m_order[&function]) {
            std::unique_ptr<Declaration> &declared = m_written[m_variablesPlaced++];
            if (declared && declared->kind != Declaration::Kind::Function)
                placeVariable(declared);
        }
    }

    [[noreturn]] void fail(const Position &at, const QString &cause) const
    {
        reject(placeOf(m_module.file, at), cause);
    }

    bool isTexture(const Declaration &parameter) const
    {
        if (isHlsl())
            return hlslType(parameter.typeName).value_or(Type()).isTexture();
        return textureKindOf(parameter) && !m_structs.contains(parameter.typeName);
    }

    QStringList placeholdersFor(const Declaration &function) const
    {
        QStringList textures;
        for (const auto &parameter : function.parts) {
            if (isTexture(*parameter))
                textures.append(textureKindOf(*parameter) == Base::Cube ? placeholderCube().name : "_MainTex");
        }
        return textures;
    }

    /// Adds a function for these textures after all that it calls. Gives how deep its calls go, or 0 while it is
    /// still being placed.
    int place(const Declaration &written, const QStringList &textures, int callers)
    {
        const std::pair key(&written, textures);
        if (m_depths.contains(key))
            return m_depths[key];
        m_depths[key] = 0;
        placeVariablesBefore(written);
        if (!textures.isEmpty() && ++m_copies > maxCopies)
            fail(written.at, "too many functions are called with too many different textures");

        std::unique_ptr<Declaration> function = copyOf(written);
        function->name += textures.join(QString());
        QHash<QString, QString> given;
        for (const auto &parameter : function->parts) {
            parameter->value.reset();
            if (isTexture(*parameter))
                given.insert(parameter->name, textures.value(given.size()));
        }
        std::erase_if(function->parts, [&](const auto &parameter) { return isTexture(*parameter); });
        int depth = 1;
        editEach(function->body, [&](Expression &e) {
            if (e.kind == Kind::Name)
                e.text = given.value(e.text, e.text);
            else if (e.kind == Kind::Call && m_announced.contains(e.text))
                depth = std::max(depth, 1 + placeCallees(e, written, callers + 1));
            if (callers + depth > maxCallDepth)
                fail(written.at, QString("functions may call each other at most %1 deep").arg(maxCallDepth));
        });
        m_module.declarations.push_back(std::move(function));
        return m_depths[key] = depth;
    }

    int placeCallees(Expression &call, const Declaration &caller, int callers)
    {
        QList<const Declaration *> candidates = m_functions.value(call.text);
        candidates.removeIf([&](const Declaration *one) { return !takes(*one, call.operands.size()); });
        if (candidates.isEmpty() || callers > maxCallDepth)
            return callers > maxCallDepth ? callers : 0;
        // The user's own function hides the library's, and one that takes a texture needs a name there.
        const Declaration &model = **std::ranges::min_element(candidates, {}, [&](const Declaration *one) {
            const auto isFit = [&](const auto &parameter, const Expression &argument) {
                return !isTexture(*parameter) || argument.kind == Kind::Name;
            };
            const bool fits = std::ranges::mismatch(one->parts, call.operands, isFit).in2 == call.operands.end();
            return std::tuple(!fits, isInLibrary(one->at) != isInLibrary(caller.at), one->parts.size());
        });
        const QStringList textures = fitArguments(call, model);

        int depth = 0;
        for (const Declaration *candidate : std::as_const(candidates)) {
            // Among namesakes, a later one may be no more than a wrapper of the caller.
            const bool isLater = m_order[candidate] > m_order[&caller];
            if (placeholdersFor(*candidate).size() != textures.size()
                || (isLater && candidates.size() > 1 && m_order[candidates[0]] <= m_order[&caller]))
                continue;
            const int reached = place(*candidate, textures, callers);
            if (reached == 0 && candidates.size() == 1 && candidate != &caller)
                fail(call.at, "a shader's function cannot call itself, even through another; write a loop");
            depth = std::max(depth, reached);
        }
        return depth;
    }

    /// Adds a call's default arguments, and takes out its textures.
    QStringList fitArguments(Expression &call, const Declaration &function) const
    {
        QStringList textures;
        std::vector<Expression> values;
        for (size_t i = 0; i < function.parts.size(); ++i) {
            Expression argument =
                i < call.operands.size() ? std::move(call.operands[i]) : *function.parts[i]->value;
            if (!isTexture(*function.parts[i]))
                values.push_back(std::move(argument));
            else if (argument.kind == Kind::Name)
                textures.append(argument.text);
            else
                fail(argument.at, "expected the name of a texture property");
        }
        call.operands = std::move(values);
        call.text += textures.join(QString());
        return textures;
    }

    Module &m_module;
    Declarations m_written;
    QHash<QString, QList<const Declaration *>> m_functions;
    QSet<QString> m_announced;
    QSet<QString> m_structs;
    QHash<std::pair<const Declaration *, QStringList>, int> m_depths;
    QHash<const Declaration *, qsizetype> m_order; ///< In the text.
    qsizetype m_variablesPlaced = 0;
    int m_copies = 0;
};

} // namespace

void arrangeFunctions(Module &module)
{
    Arranger(module).arrange();
}

std::optional<Base> textureKindOf(const Declaration &parameter)
{
    const Type type =
        builtinType(parameter.typeName).value_or(unreservedType(parameter.typeName).value_or(Type()));
    return type.isTexture() ? std::optional(type.base) : std::nullopt;
}

bool takesTextures(const Declaration &function)
{
    return std::ranges::any_of(function.parts,
                               [](const auto &parameter) { return textureKindOf(*parameter).has_value(); });
}

const Declaration &placeholderCube()
{
    static const Declaration cube{.kind = Declaration::Kind::Uniform,
                                  .name = "$cube",
                                  .type = {Base::Cube},
                                  .sampling = {.unset = {0, 0, 0, 0}}};
    return cube;
}

} // namespace glint::language
