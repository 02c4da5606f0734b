#include "tests/render/support/plain_gl.h"

#include "core/images/panorama.h"
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QOffscreenSurface>
#include <QOpenGLExtraFunctions>

namespace glint::test {
namespace {

void expect(bool condition, const QString &otherwise)
{
    if (!condition)
        throw std::runtime_error(otherwise.toStdString());
}

QByteArray bytesOf(const QString &path)
{
    QFile file(path);
    expect(file.open(QIODevice::ReadOnly), "cannot read " + path);
    return file.readAll();
}

QList<float> numbersOf(const QJsonValue &value)
{
    QList<float> numbers;
    for (const auto &number : value.isArray() ? value.toArray() : QJsonArray{value})
        numbers.append(float(number.toDouble()));
    return numbers;
}

/// What it makes goes with the current context.
class Drawing : private QOpenGLExtraFunctions
{
public:
    explicit Drawing(const QString &stem)
        : m_setup(QJsonDocument::fromJson(bytesOf(stem + ".json")).object()), m_stem(QFileInfo(stem).fileName()),
          m_folder(QFileInfo(stem).dir())
    {
        initializeOpenGLFunctions();
    }

    QImage draw(const Model &model, int side)
    {
        bindTarget(side);
        const QList<float> background = numbersOf(m_setup["background"]);
        glClearColor(background[0], background[1], background[2], 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_TEST);
        for (const QJsonValue pass : m_setup["passes"].toArray({m_setup}))
            drawPass(pass, model);

        QImage picture(side, side, QImage::Format_RGBA8888);
        glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, picture.bits());
        expect(glGetError() == GL_NO_ERROR, "OpenGL reports an error");
        return picture.flipped().convertedTo(QImage::Format_RGBX8888);
    }

private:
    /// It knows only the states that the cases have.
    void drawPass(const QJsonValue &pass, const Model &model)
    {
        const QString stem = m_folder.filePath(pass["shader"].toString(m_stem));
        m_program = glCreateProgram();
        attach(GL_VERTEX_SHADER, stem + ".vert");
        attach(GL_FRAGMENT_SHADER, stem + ".frag");
        glLinkProgram(m_program);
        glUseProgram(m_program);
        expect(glGetError() == GL_NO_ERROR, "the program does not link");
        setUniforms();
        uploadMesh(model);
        if (pass["cull"] != "none")
            glEnable(GL_CULL_FACE);
        glCullFace(pass["cull"] == "front" ? GL_FRONT : GL_BACK);
        if (pass["blend"].toBool())
            glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glDrawElements(GL_TRIANGLES, GLsizei(model.indices.size()), GL_UNSIGNED_INT, nullptr);
    }

    void attach(GLenum stage, const QString &file)
    {
        const QByteArray text = bytesOf(file);
        const char *source = text.constData();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        std::array<char, 2048> log{};
        glGetShaderInfoLog(shader, GLsizei(log.size()), nullptr, log.data());
        GLint isCompiled = 0;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
        expect(isCompiled != 0, file + ": " + log.data());
        glAttachShader(m_program, shader);
    }

    void setUniforms()
    {
        GLint count = 0;
        glGetProgramiv(m_program, GL_ACTIVE_UNIFORMS, &count);
        for (GLint index = 0; index < count; ++index) {
            std::array<char, 256> spelling{};
            GLint length = 0;
            GLenum type = 0;
            glGetActiveUniform(m_program, index, GLsizei(spelling.size()), nullptr, &length, &type,
                               spelling.data());
            const QString name = QString(spelling.data()).remove("[0]");
            const QJsonValue value = m_setup[type == GL_SAMPLER_2D ? "textures" : "uniforms"][name];
            expect(!value.isUndefined(), "the .json has no " + name);
            setUniform(glGetUniformLocation(m_program, spelling.data()), type, length, value);
        }
    }

    void setUniform(GLint location, GLenum type, GLint length, const QJsonValue &value)
    {
        const QList<float> numbers = numbersOf(value);
        switch (type) {
        case GL_SAMPLER_2D:
            return glUniform1i(location, uploadTexture(value));
        case GL_INT:
            return glUniform1i(location, value.toInt());
        case GL_FLOAT:
            return glUniform1fv(location, length, numbers.data());
        case GL_FLOAT_VEC2:
            return glUniform2fv(location, length, numbers.data());
        case GL_FLOAT_VEC3:
            return glUniform3fv(location, length, numbers.data());
        case GL_FLOAT_VEC4:
            return glUniform4fv(location, length, numbers.data());
        case GL_FLOAT_MAT3:
            return glUniformMatrix3fv(location, length, GL_FALSE, numbers.data());
        case GL_FLOAT_MAT4:
            return glUniformMatrix4fv(location, length, GL_FALSE, numbers.data());
        default:
            expect(false, "a uniform has an unexpected type");
        }
    }

    void uploadRadiance(const QByteArray &file)
    {
        Problems warnings;
        const Panorama image = require(decodePanorama(file, {}, warnings));
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, image.width, image.height, 0, GL_RGB, GL_FLOAT, nullptr);
        for (int y = 0; y < image.height; ++y)
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, image.height - 1 - y, image.width, 1, GL_RGB, GL_FLOAT,
                            &image.at(0, y));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }

    /// Gives its unit.
    GLint uploadTexture(const QJsonValue &entry)
    {
        const QByteArray file = bytesOf(m_folder.filePath(entry["file"].toString()));
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glActiveTexture(GL_TEXTURE0 + m_units);
        glBindTexture(GL_TEXTURE_2D, texture);
        if (entry["hdr"].toBool()) {
            uploadRadiance(file);
            return m_units++;
        }
        const QImage image = QImage::fromData(file).convertedTo(QImage::Format_RGBA8888).flipped();
        glTexImage2D(GL_TEXTURE_2D, 0, entry["srgb"].toBool() ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width(),
                     image.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE, image.constBits());
        glGenerateMipmap(GL_TEXTURE_2D);
        const bool isNearest = entry["filter"] == "nearest";
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        isNearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, isNearest ? GL_NEAREST : GL_LINEAR);
        static const QMap<QString, GLint> wraps{{"clamp", GL_CLAMP_TO_EDGE}, {"mirror", GL_MIRRORED_REPEAT}};
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps.value(entry["wrap"][0].toString(), GL_REPEAT));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps.value(entry["wrap"][1].toString(), GL_REPEAT));
        return m_units++;
    }

    template<class Element>
    void uploadBuffer(GLenum role, const std::vector<Element> &elements)
    {
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBuffer(role, buffer);
        glBufferData(role, GLsizeiptr(elements.size() * sizeof(Element)), elements.data(), GL_STATIC_DRAW);
    }

    template<class Vector>
    void uploadInput(const char *name, const Model &model, Vector Vertex::*member)
    {
        std::vector<Vector> values(model.vertices.size());
        std::ranges::transform(model.vertices, values.begin(), member);
        uploadInput(name, values);
    }

    template<class Vector>
    void uploadInput(const char *name, const std::vector<Vector> &values)
    {
        const GLint location = glGetAttribLocation(m_program, name);
        if (location < 0)
            return;
        uploadBuffer(GL_ARRAY_BUFFER, values);
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, Vector::length(), GL_FLOAT, GL_FALSE, 0, nullptr);
    }

    void uploadMesh(const Model &model)
    {
        GLuint inputs = 0;
        glGenVertexArrays(1, &inputs);
        glBindVertexArray(inputs);
        uploadBuffer(GL_ELEMENT_ARRAY_BUFFER, model.indices);
        uploadInput("position", model, &Vertex::position);
        uploadInput("normal", model, &Vertex::normal);
        uploadInput("uv", model, &Vertex::uv);
        uploadInput("uv2", model.secondUvs);
        uploadInput("tangent", model, &Vertex::tangent);
        uploadInput("color", model, &Vertex::color);
    }

    void bindTarget(int side)
    {
        GLuint target = 0;
        glGenFramebuffers(1, &target);
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        for (const auto &[attachment, format] :
             {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8}, {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24}}) {
            GLuint buffer = 0;
            glGenRenderbuffers(1, &buffer);
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorage(GL_RENDERBUFFER, format, side, side);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        }
        glViewport(0, 0, side, side);
    }

    const QJsonObject m_setup;
    QString m_stem;
    QDir m_folder;
    GLuint m_program = 0;
    GLint m_units = 0;
};

} // namespace

QImage drawWithPlainGl(const QString &stem, const Model &model, int side)
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOffscreenSurface surface;
    surface.setFormat(format);
    surface.create();
    QOpenGLContext context;
    context.setFormat(format);
    expect(context.create() && context.makeCurrent(&surface), "there is no OpenGL 3.3");
    return Drawing(stem).draw(model, side);
}

} // namespace glint::test
