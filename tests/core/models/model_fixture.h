#pragma once

#include "core/assets/assets.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QBuffer>

namespace glint::test {

/// A unit square facing +Z, with UVs.
inline const QByteArray squareObj = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                    "f 1/1 2/2 3/3 4/4\n";

inline QByteArray pngOf(const QColor &color)
{
    QImage image(2, 2, QImage::Format_RGB32);
    image.fill(color);
    QByteArray bytes;
    QBuffer buffer(&bytes);
    image.save(&buffer, "png");
    return bytes;
}

inline bool isNear(const glm::dvec3 &a, const glm::dvec3 &b)
{
    return glm::distance(a, b) < 1e-5;
}

template<class T>
T valueOf(const Model &model, const QString &property, int material = 0)
{
    const Look &look = model.materials.at(material).look;
    return std::get<T>(look.value(*look.effect.property(property)));
}

/// Writes model files and reads them afresh.
struct ModelFiles : Folder
{
    Assets assets;
    QString warnings;

    Result<Model> load(const QString &name, const QByteArray &bytes)
    {
        const QString file = write(name, bytes);
        assets.forget(file);
        Problems problems;
        const auto model = assets.model(file, 0, &problems);
        warnings.clear();
        for (const Problem &problem : std::as_const(problems))
            warnings += problem.text() + '\n';
        return model.transform([](const auto &shared) { return *shared; });
    }
};

} // namespace glint::test

/// Declares a Model, or fails the test.
#define LOAD_MODEL(name, result)                                                                                  \
    const Result<Model> name##Read = (result);                                                                    \
    VERIFY_OK(name##Read);                                                                                        \
    const Model &name = *name##Read /* NOLINT(bugprone-macro-parentheses): it is declared here */

#define VERIFY_WARNING(files, part) QVERIFY2((files).warnings.contains(part), qPrintable((files).warnings))
