#include "core/language/interpreter.h"

#include "core/language/arithmetic.h"
#include "core/language/intrinsics.h"

#include <cmath>
#include <unordered_map>

namespace glint::language {
namespace {

using Kind = Expression::Kind;
using Indices = QVarLengthArray<qsizetype, 4>;

Numbers operateOnEach(QStringView symbol, const Numbers &a, const Numbers &b, const Type &type)
{
    Numbers result(std::max(a.size(), b.size()));
    for (qsizetype i = 0; i < result.size(); ++i)
        result[i] = operate(symbol, a[a.size() > 1 ? i : 0], b[b.size() > 1 ? i : 0], type.base);
    return result;
}

/// A vector counts as a row on the left and as a column on the right.
Numbers product(const Numbers &a, const Numbers &b, qsizetype size)
{
    const qsizetype columns = b.size() / size;
    Numbers result(a.size() / size * columns, 0);
    for (qsizetype i = 0; i < result.size(); ++i) {
        for (qsizetype k = 0; k < size; ++k)
            result[i] += a[i / columns * size + k] * b[k * columns + i % columns];
    }
    return result;
}

Numbers cast(const Numbers &value, const Type &from, const Type &to)
{
    Numbers result(to.numberCount());
    for (qsizetype i = 0; i < result.size(); ++i) {
        const qsizetype source = from.isMatrix     ? i / to.width() * from.width() + i % to.width()
                                 : from.isVector() ? i
                                                   : 0;
        result[i] = castNumber(value[source], from.base, to.base);
    }
    return result;
}

/// One call's variables.
class Frame
{
public:
    Frame(const Inputs &inputs, const Texels &texels, const Watcher &watcher)
        : m_inputs(inputs), m_texels(texels), m_watcher(watcher)
    {
    }

    Numbers call(const Declaration &function, std::span<Numbers> arguments)
    {
        for (size_t i = 0; i < arguments.size(); ++i)
            m_variables[function.parts[i].get()] = arguments[i];
        execute(function.body);
        for (size_t i = 0; i < arguments.size(); ++i)
            arguments[i] = m_variables[function.parts[i].get()];
        return m_result;
    }

    Numbers value(const Expression &e)
    {
        switch (e.kind) {
        case Kind::Number:
            return {e.number};
        case Kind::Name:
            return variable(*e.declaration);
        case Kind::Member:
        case Kind::Index:
        case Kind::Swizzle:
            return selected(e);
        case Kind::Call:
            return called(e);
        case Kind::Cast:
            return cast(value(e.operands[0]), e.operands[0].type, e.type);
        case Kind::List:
        case Kind::Construct:
            return joined(e);
        case Kind::Unary:
            return e.text == "!" ? operateOnEach(u"==", value(e.operands[0]), {0}, e.type)
                                 : operateOnEach(e.text == "~" ? u"^" : u"*", value(e.operands[0]), {-1}, e.type);
        case Kind::Binary:
            return operateOnEach(e.text, value(e.operands[0]), value(e.operands[1]), e.type);
        case Kind::Conditional:
            return value(e.operands[holds(e.operands[0]) ? 1 : 2]);
        case Kind::Assign:
            return assigned(e);
        case Kind::Intrinsic:
            return e.intrinsic->evaluate(values(e));
        case Kind::Product:
            return product(value(e.operands[0]), value(e.operands[1]), e.operands[0].type.width());
        case Kind::Sample:
            return sampled(e);
        case Kind::Zero:
            return Numbers(e.type.numberCount(), 0);
        }
        Q_UNREACHABLE();
    }

private:
    enum class Flow { Next, Break, Continue, Return };

    bool holds(const Expression &condition) { return value(condition)[0] != 0; }

    Numbers variable(const Declaration &declaration)
    {
        if (declaration.constantValue)
            return *declaration.constantValue;
        return declaration.kind == Declaration::Kind::Uniform ? m_inputs(declaration)
                                                              : m_variables.at(&declaration);
    }

    QVarLengthArray<Numbers, 4> values(const Expression &e)
    {
        QVarLengthArray<Numbers, 4> all;
        for (const Expression &operand : e.operands)
            all.append(value(operand));
        return all;
    }

    Numbers sampled(const Expression &e)
    {
        if (!m_texels)
            return e.declaration->sampling.unset;
        const bool hasLevel = e.mip == Mip::Level || e.mip == Mip::Biased;
        return m_texels(*e.declaration, value(e.operands[0]), hasLevel ? value(e.operands[1])[0] : 0);
    }

    Numbers joined(const Expression &e)
    {
        Numbers all;
        for (const Numbers &part : values(e))
            all.append(part.data(), part.size());
        return all;
    }

    /// Which of its first operand's numbers a member, an element or a swizzle is.
    Indices selection(const Expression &e)
    {
        Indices indices;
        if (e.kind == Kind::Swizzle) {
            for (const QChar letter : e.text)
                indices.append(componentOf(letter));
            return indices;
        }
        const int count = e.type.numberCount();
        const auto element = [&] {
            const int last = e.operands[0].type.numberCount() / count - 1;
            return qsizetype(std::fmin(std::fmax(value(e.operands[1])[0], 0), last));
        };
        const qsizetype first =
            e.kind == Kind::Member ? offsetOf(*e.operands[0].type.structure, e.text) : element() * count;
        for (int i = 0; i < count; ++i)
            indices.append(first + i);
        return indices;
    }

    Numbers selected(const Expression &e)
    {
        const Numbers whole = value(e.operands[0]);
        Numbers part;
        for (const qsizetype index : selection(e))
            part.append(whole[index]);
        return part;
    }

    void store(const Expression &target, const Numbers &numbers)
    {
        if (target.kind == Kind::Name) {
            m_variables[target.declaration] = numbers;
            return;
        }
        Numbers whole = value(target.operands[0]);
        const Indices indices = selection(target);
        for (qsizetype i = 0; i < indices.size(); ++i)
            whole[indices[i]] = numbers[i];
        store(target.operands[0], whole);
    }

    Numbers assigned(const Expression &e)
    {
        Numbers result = value(e.operands[1]);
        if (e.text != "=")
            result = operateOnEach(QStringView(e.text).chopped(1), value(e.operands[0]), result, e.type);
        store(e.operands[0], result);
        return result;
    }

    Numbers called(const Expression &e)
    {
        auto arguments = values(e);
        Numbers result = Frame(m_inputs, m_texels, m_watcher).call(*e.declaration, arguments);
        for (size_t i = 0; i < e.operands.size(); ++i) {
            if (e.declaration->parts[i]->passing != Passing::In)
                store(e.operands[i], arguments[qsizetype(i)]);
        }
        return result;
    }

    Flow loop(const Statement &statement)
    {
        m_variables[statement.variable.get()] = value(*statement.variable->value);
        for (; holds(*statement.value); value(*statement.step)) {
            const Flow flow = execute(statement.body);
            if (flow == Flow::Break || flow == Flow::Return)
                return flow == Flow::Break ? Flow::Next : flow;
        }
        return Flow::Next;
    }

    Flow execute(const Statement &statement)
    {
        switch (statement.kind) {
        case Statement::Kind::Block:
            return execute(statement.body);
        case Statement::Kind::Declare:
            m_variables[statement.variable.get()] = value(*statement.variable->value);
            if (m_watcher)
                m_watcher(*statement.variable, m_variables[statement.variable.get()]);
            return Flow::Next;
        case Statement::Kind::Evaluate:
            value(*statement.value);
            return Flow::Next;
        case Statement::Kind::If:
            return execute(holds(*statement.value) ? statement.body : statement.otherwise);
        case Statement::Kind::For:
            return loop(statement);
        case Statement::Kind::Return:
            m_result = statement.value ? value(*statement.value) : Numbers();
            return Flow::Return;
        case Statement::Kind::Break:
            return Flow::Break;
        case Statement::Kind::Continue:
            return Flow::Continue;
        case Statement::Kind::Discard: // there is no pixel to drop
            return Flow::Next;
        }
        Q_UNREACHABLE();
    }

    Flow execute(const std::vector<Statement> &statements)
    {
        for (const Statement &statement : statements) {
            if (const Flow flow = execute(statement); flow != Flow::Next)
                return flow;
        }
        return Flow::Next;
    }

    const Inputs &m_inputs;
    const Texels &m_texels;
    const Watcher &m_watcher;
    std::unordered_map<const Declaration *, Numbers> m_variables;
    Numbers m_result;
};

} // namespace

bool isConstant(const Expression &expression)
{
    const Declaration *declaration = expression.declaration;
    if (expression.kind == Kind::Name)
        return declaration->constantValue.has_value();
    if (expression.kind == Kind::Sample
        || (expression.kind == Kind::Call && (declaration->readsInputs || declaration->cost > maxCost)))
        return false;
    return std::ranges::all_of(expression.operands, isConstant);
}

Numbers evaluateConstant(const Expression &expression)
{
    return Frame({}, {}, {}).value(expression);
}

Numbers run(const Declaration &function, std::span<Numbers> arguments, const Inputs &inputs, const Texels &texels,
            const Watcher &watcher)
{
    return Frame(inputs, texels, watcher).call(function, arguments);
}

qsizetype offsetOf(const Declaration &structure, const QString &member)
{
    qsizetype offset = 0;
    for (const auto &part : structure.parts) {
        if (part->name == member)
            break;
        offset += part->type.numberCount();
    }
    return offset;
}

} // namespace glint::language
