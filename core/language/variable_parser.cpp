#include "core/language/variable_parser.h"

namespace glint::language {

VariableParser::Head VariableParser::head()
{
    Head read{peek().remarks};
    bool isIn = false;
    for (;;) {
        if (accept("const"))
            read.isConst = true;
        else if (accept("static"))
            read.isStatic = true;
        else if (accept("in"))
            isIn = true;
        else if (accept("out"))
            read.passing = Passing::Out;
        else if (accept("inout"))
            read.passing = Passing::InOut;
        else if (isHlsl() && accept("nointerpolation"))
            read.interpolation = Interpolation::None;
        else if (isHlsl() && accept("noperspective"))
            read.interpolation = Interpolation::OnScreen;
        else if (!accept("inline") && !accept("uniform") && !accept("precise"))
            break;
    }
    if (isIn && read.passing == Passing::Out)
        read.passing = Passing::InOut;
    if (isHlsl() && peek().text.endsWith("Buffer") && (peek(1).text == "<" || peek().text.contains("ByteAddress")))
        fail(peek().at, "Glint cannot run code that needs a buffer, which only a script can fill");
    read.typeName = typeMeantBy(expectName("a type such as float3"));
    read.isConst |= isHlsl() && accept("const");
    return read;
}

std::unique_ptr<Declaration> VariableParser::named(Declaration::Kind kind, const Head &head)
{
    auto declared = std::make_unique<Declaration>();
    declared->kind = kind;
    declared->at = peek().at;
    if (builtinType(peek().text) && !(isHlsl() && peek().text == "real"))
        failExpecting("a name of your own");
    declared->name = expectName("a name");
    noteOwnName(declared->name);
    declared->typeName = head.typeName;
    declared->remarks = head.remarks;
    declared->passing = head.passing;
    declared->isConst = head.isConst || kind == Declaration::Kind::Constant;
    declared->interpolation = head.interpolation;
    return declared;
}

void VariableParser::semantic(Declaration &declared)
{
    if (peek().text != ":")
        return;
    if (!isHlsl())
        fail(peek().at, "an effect needs no semantics; remove the colon and the word after it");
    next();
    declared.semantic = expectName("a semantic such as TEXCOORD0").toUpper();
}

std::unique_ptr<Declaration> VariableParser::variable(Declaration::Kind kind, const Head &head)
{
    auto declared = named(kind, head);
    declared->isArray = accept("[");
    if (declared->isArray && !accept("]")) {
        declared->length = expression();
        expect("]");
    }
    if (declared->isArray && isHlsl() && peek().text == "[")
        fail(peek().at, "Glint cannot run an array of arrays");
    semantic(*declared);
    if (accept("="))
        declared->value = initializer();
    return declared;
}

void VariableParser::variables(Declaration::Kind kind, Head head, Declarations &into)
{
    do {
        into.push_back(variable(kind, head));
        head.remarks = {};
    } while (accept(","));
    expect(";");
    into.back()->remarks.after = previous().remarks.after;
}

void VariableParser::globalVariables(const Head &head, Declarations &into)
{
    using enum Declaration::Kind;
    if (!isHlsl()) {
        variables(head.isConst || head.isStatic ? Constant : Uniform, head, into);
        return;
    }
    const size_t first = into.size();
    variables(head.isStatic ? Static : Uniform, head, into);
    for (const auto &declared : std::span(into).subspan(first)) {
        if (head.isConst && declared->value)
            declared->kind = Constant;
    }
}

} // namespace glint::language
