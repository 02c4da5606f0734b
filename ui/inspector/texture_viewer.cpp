#include "ui/inspector/texture_viewer.h"

#include "ui/theme/theme.h"
#include "ui/widgets/loading.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QDialog>
#include <QFileInfo>
#include <QScreen>
#include <QToolButton>

namespace glint {
namespace {

class TextureViewer : public QDialog
{
    Q_DECLARE_TR_FUNCTIONS(TextureViewer)

public:
    TextureViewer(Document &document, ImageRef source, Channels channels, QWidget *parent)
        : QDialog(parent), m_document(document), m_source(std::move(source))
    {
        setObjectName("textureViewer");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(imageName(m_source));
        m_view->setObjectName("image");
        m_view->setAccessibleName(windowTitle());
        m_size->setObjectName("size");
        m_texel->setObjectName("texel");

        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(makeBar());
        layout->addWidget(m_view, 1);
        layout->addLayout(makeFooter());
        m_channels->button(int(channels))->setChecked(true);

        connect(m_channels, &QButtonGroup::idClicked, this, &TextureViewer::displayImage);
        connect(m_view, &ImageView::changed, this, &TextureViewer::displayFigures);
        connect(&document, &Document::sceneChanged, this, &TextureViewer::readImage);
        connect(&document, &Document::sceneReplaced, this, &QDialog::close);
        readImage();
        const int side = parent->screen()->availableGeometry().height() * 3 / 4;
        resize(side, side + 60);
        m_view->setFocus();
    }

private:
    static QToolButton *addButton(QBoxLayout &bar, const QString &name, const QString &text,
                                  const QString &tooltip, Qt::Key key)
    {
        auto *button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        button->setAccessibleName(tooltip);
        button->setToolTip(QString("%1 (%2)").arg(tooltip, QKeySequence(key).toString()));
        button->setShortcut(key);
        button->setAutoRaise(true);
        button->setMinimumWidth(34);
        bar.addWidget(button);
        return button;
    }

    QLayout *makeBar()
    {
        auto *bar = new QHBoxLayout;
        bar->setContentsMargins(6, 4, 6, 4);
        bar->setSpacing(2);
        const auto addChannels = [&](Channels channels, const QString &letters, const QString &tooltip,
                                     Qt::Key key) {
            QToolButton *button = addButton(*bar, letters, letters, tooltip, key);
            button->setCheckable(true);
            m_channels->addButton(button, int(channels));
        };
        addChannels(Channels::Rgba, "RGBA", tr("Colour with transparency"), Qt::Key_T);
        addChannels(Channels::Rgb, "RGB", tr("Colour alone"), Qt::Key_C);
        addChannels(Channels::Red, "R", tr("Red channel"), Qt::Key_R);
        addChannels(Channels::Green, "G", tr("Green channel"), Qt::Key_G);
        addChannels(Channels::Blue, "B", tr("Blue channel"), Qt::Key_B);
        addChannels(Channels::Alpha, "A", tr("Alpha channel"), Qt::Key_A);
        bar->addStretch();
        connect(addButton(*bar, "fit", tr("Fit"), tr("Show the whole image"), Qt::Key_F), &QToolButton::clicked,
                m_view, &ImageView::fit);
        connect(addButton(*bar, "actualSize", tr("1:1"), tr("One texel for each pixel"), Qt::Key_1),
                &QToolButton::clicked, this, [this] { m_view->setZoom(1 / devicePixelRatio()); });
        return bar;
    }

    QLayout *makeFooter()
    {
        auto *footer = new QHBoxLayout;
        footer->setContentsMargins(10, 5, 10, 5);
        footer->addWidget(m_texel, 1);
        footer->addWidget(m_size);
        return footer;
    }

    void readImage()
    {
        const auto decode = [source = m_source](Assets &assets) { std::ignore = assets.image(source); };
        if (!m_document.assets().isReady(TextureImage{m_source}) && !m_image)
            loadWithProgress(m_document.assets(), m_source.file, decode);
        const Result<QImage> image = m_document.assets().image(m_source);
        if (image && m_image && image->cacheKey() == m_image->cacheKey())
            return;
        m_image = image;
        displayImage();
    }

    void displayImage()
    {
        m_view->setImage(m_image ? imageOfChannels(*m_image, Channels(m_channels->checkedId())) : QImage());
    }

    void displayFigures()
    {
        const std::optional<QPoint> texel = m_view->pointedTexel();
        m_texel->setColor(!m_image ? colors::error : texel ? colors::text : colors::dimText);
        if (!m_image) {
            m_texel->setText(m_image.error().text());
            m_size->clear();
            return;
        }
        m_texel->setText(texel ? texelText(*texel) : tr("Scroll to zoom, drag to move."));
        m_size->setText(tr("%1 × %2    %3 %")
                            .arg(m_image->width())
                            .arg(m_image->height())
                            .arg(qRound(m_view->zoom() * devicePixelRatio() * 100)));
    }

    QString texelText(QPoint texel) const
    {
        const QColor color = m_image->pixelColor(texel);
        return tr("%1, %2    UV %3, %4    R %5  G %6  B %7  A %8")
            .arg(texel.x())
            .arg(texel.y())
            .arg((texel.x() + 0.5) / m_image->width(), 0, 'f', 3)
            .arg(1 - (texel.y() + 0.5) / m_image->height(), 0, 'f', 3)
            .arg(color.red())
            .arg(color.green())
            .arg(color.blue())
            .arg(color.alpha());
    }

    Document &m_document;
    ImageRef m_source;
    Result<QImage> m_image;
    ImageView *m_view = new ImageView;
    QButtonGroup *m_channels = new QButtonGroup(this);
    ElidedLabel *m_texel = new ElidedLabel;
    QLabel *m_size = new QLabel;
};

} // namespace

void showTextureViewer(Document &document, const ImageRef &image, Channels channels, QWidget *parent)
{
    (new TextureViewer(document, image, channels, parent))->show();
}

QString imageName(const ImageRef &image)
{
    if (image.isGradient())
        return TextureViewer::tr("Gradient");
    const QString name = QFileInfo(image.file).fileName();
    return image.embedded < 0 ? name : TextureViewer::tr("Image %1 in %2").arg(image.embedded + 1).arg(name);
}

} // namespace glint
