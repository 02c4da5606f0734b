#include "tests/render/support/pictures.h"

#include <QSet>

namespace glint::test {

int pixelsOf(const QImage &image, const std::function<bool(const QColor &)> &matches)
{
    int count = 0;
    for (int i = 0; i < image.width() * image.height(); ++i)
        count += matches(image.pixelColor(i % image.width(), i / image.width()));
    return count;
}

bool showsShading(const QImage &picture)
{
    QSet<QRgb> colors;
    for (int i = 0; i < picture.width() * picture.height(); ++i)
        colors.insert(picture.pixel(i % picture.width(), i / picture.width()));
    return colors.size() > 20;
}

void skipDriverOptimisation()
{
    qputenv("GALLIVM_PERF", qgetenv("GALLIVM_PERF") + ",nopt");
}

QString faultsOf(const QList<Verdict> &verdicts)
{
    if (verdicts.isEmpty())
        return "nothing was checked\n";
    QString text;
    for (const Verdict &verdict : verdicts) {
        const QStringList unseen = verdict.unchecked.filter("its colours");
        if (verdict.failure || verdict.exported.isNull() || !unseen.isEmpty())
            text += QString("%1, %2: %3 %4\n")
                        .arg(verdict.target, verdict.material, verdict.outcome(), unseen.value(0));
    }
    return text;
}

} // namespace glint::test
