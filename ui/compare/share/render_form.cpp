#include "ui/compare/share/render_form.h"

#include "core/compare/layout.h"
#include "core/editing/keys.h"
#include "ui/compare/share/view_picture.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/viewport.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QMetaProperty>
#include <QSettings>
#include <QSpinBox>
#include <QStandardItemModel>

namespace glint {
namespace {

void enableItem(QComboBox &box, int index, bool isEnabled)
{
    static_cast<QStandardItemModel *>(box.model())->item(index)->setEnabled(isEnabled);
}

/// The Qt property that holds a control's value.
const char *valueNameOf(const QWidget &control)
{
    return control.inherits("QComboBox") ? "currentIndex" : control.metaObject()->userProperty().name();
}

constexpr auto usualSizes = std::to_array<QSize>(
    {{1280, 720}, {1920, 1080}, {2560, 1440}, {3840, 2160}, {512, 512}, {1024, 1024}, {2048, 2048}, {1080, 1920}});

/// A cell has the viewport's proportions, for which the camera was set.
QSize usualCellSize(const Studio &studio, int count)
{
    const double aspect = std::clamp(double(studio.viewport().width()) / studio.viewport().height(), 1.25, 2.0);
    return QSize(10 * qRound(48 * aspect), 480) / (count > 25 ? 2 : 1);
}

} // namespace

RenderForm::RenderForm(const Studio &studio) : m_studio(studio), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins({});
    m_subject = addList("renderSubject", tr("Picture"));
    m_subject->addItems({tr("The scene"), tr("Contact sheet"), tr("The view, as it is shown")});
    enableItem(*m_subject, int(Subject::Sheet), !studio.cells().isSingle());
    const bool isSweep = studio.comparison().mode == CompareMode::Sweep;
    const bool isPlain = studio.viewport().options().mode == ViewMode::Shaded;
    m_subject->setCurrentIndex(int(studio.cells().isSingle() && isPlain ? Subject::Scene
                                   : isSweep && isPlain                 ? Subject::Sheet
                                                                        : Subject::View));
    addSizeRows();
    m_columns = addNumber("renderColumns", tr("Columns"), int(studio.cells().list.size()));
    m_quality = addList("renderQuality", tr("Quality"));
    m_quality->addItems({tr("Draft"), tr("Standard"), tr("Best")});
    m_quality->setToolTip(
        tr("Draft has jagged edges. Best is the viewport at rest, and takes twelve times as long as Standard."));
    m_quality->setCurrentIndex(int(Quality::Standard));
    m_transparent = addSwitch("renderTransparent", tr("Transparent background"));
    m_labels = addSwitch("renderLabels", tr("Labels"));
    m_labels->setChecked(true);
    addMotionRows();
    recall();
    followSubject();

    for (QComboBox *box : {m_quality, m_motion, m_format})
        connect(box, &QComboBox::currentIndexChanged, this, &RenderForm::showRows);
    connect(m_subject, &QComboBox::currentIndexChanged, this, &RenderForm::followSubject);
}

void RenderForm::addSizeRows()
{
    m_size = addList("renderSize", tr("Size"));
    m_size->setPlaceholderText(tr("Your own"));
    m_size->addItem(tr("As the viewport"), viewSize(m_studio));
    for (const QSize size : usualSizes)
        m_size->addItem(QString("%1 × %2").arg(size.width()).arg(size.height()), size);
    m_width = addNumber("renderWidth", tr("Width"), maxPictureSide);
    m_height = addNumber("renderHeight", tr("Height"), maxPictureSide);
    connect(m_size, &QComboBox::activated, this, [this](int chosen) {
        const QSize size = m_size->itemData(chosen).toSize();
        m_width->setValue(size.width());
        m_height->setValue(size.height());
    });
    for (const QSpinBox *side : {m_width, m_height}) {
        connect(side, &QSpinBox::valueChanged, this,
                [this] { m_size->setCurrentIndex(m_size->findData(QSize(m_width->value(), m_height->value()))); });
    }
}

void RenderForm::addMotionRows()
{
    const QList<Sweep> &sweeps = m_studio.comparison().sweeps;
    const QList<Setting> swept = matchKey(m_studio.scene(), sweeps.value(0).key);
    m_motion = addList("renderMotion", tr("Motion"));
    m_motion->addItems({tr("None"), tr("Turntable"), tr("Light orbit"), tr("The effect's time"),
                        swept.isEmpty()
                            ? tr("A sweep (start one first)")
                            : tr("Sweep of %1").arg(settingName(m_studio.scene(), swept.first()).label.left(24))});
    m_frames = addNumber("renderFrames", tr("Frames"), maxFrames);
    m_frames->setValue(72);
    m_rate = addNumber("renderRate", tr("Per second"), 100);
    m_rate->setValue(int(RenderJob().framesPerSecond));
    m_format = addList("renderFormat", tr("Save as"));
    m_format->addItems({tr("Animated WebP"), tr("Numbered PNGs")});
    m_time = new QDoubleSpinBox;
    m_time->setObjectName("renderTime");
    m_time->setRange(0, 1e6);
    m_time->setSuffix(tr(" s"));
    m_time->setKeyboardTracking(false);
    m_time->setValue(m_studio.viewport().animator().time());
    connect(m_time, &QDoubleSpinBox::valueChanged, this, &RenderForm::changed);
    m_form->addRow(tr("Time"), m_time);
}

QList<QWidget *> RenderForm::lastingControls() const
{
    return {m_quality, m_transparent, m_labels, m_motion, m_frames, m_rate, m_format};
}

void RenderForm::remember() const
{
    QSettings settings;
    for (const QWidget *control : lastingControls())
        settings.setValue("render/" + control->objectName(), control->property(valueNameOf(*control)));
    if (subject() == Subject::Scene)
        settings.setValue("render/size", QSize(m_width->value(), m_height->value()));
}

void RenderForm::recall()
{
    const QSettings settings;
    for (QWidget *control : lastingControls()) {
        if (const QVariant value = settings.value("render/" + control->objectName()); value.isValid())
            control->setProperty(valueNameOf(*control), value);
        if (auto *box = qobject_cast<QComboBox *>(control))
            box->setCurrentIndex(std::max(box->currentIndex(), 0));
    }
}

QComboBox *RenderForm::addList(const QString &name, const QString &label)
{
    auto *box = new QComboBox;
    box->setObjectName(name);
    m_form->addRow(label, box);
    return box;
}

QSpinBox *RenderForm::addNumber(const QString &name, const QString &label, int most)
{
    auto *box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(1, most);
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this, &RenderForm::changed);
    m_form->addRow(label, box);
    return box;
}

QCheckBox *RenderForm::addSwitch(const QString &name, const QString &text)
{
    auto *box = new QCheckBox(text);
    box->setObjectName(name);
    connect(box, &QCheckBox::toggled, this, &RenderForm::changed);
    m_form->addRow(QString(), box);
    return box;
}

RenderForm::Subject RenderForm::subject() const
{
    return Subject(m_subject->currentIndex());
}

Motion RenderForm::motion() const
{
    return wantsView() ? Motion::None : Motion(m_motion->currentIndex());
}

bool RenderForm::wantsView() const
{
    return subject() == Subject::View;
}

bool RenderForm::wantsOneAnimationFile() const
{
    return motion() != Motion::None && m_format->currentIndex() == 0;
}

RenderJob RenderForm::job() const
{
    const auto quality = Quality(m_quality->currentIndex());
    return {.scene = m_studio.scene(),
            .isSheet = subject() == Subject::Sheet,
            .options = {.cell = {.size = {m_width->value(), m_height->value()},
                                 .samples = quality == Quality::Draft ? 1 : PictureOptions().samples,
                                 .isRefined = quality == Quality::Best,
                                 .isTransparent = m_transparent->isChecked() && !wantsView(),
                                 .time = m_time->value()},
                        .isBare = !m_labels->isChecked(),
                        .columns = m_columns->value()},
            .motion = motion(),
            .frames = motion() == Motion::None ? 1 : m_frames->value(),
            .framesPerSecond = double(m_rate->value()),
            .sweep = m_studio.comparison().sweeps.value(0)};
}

void RenderForm::followSubject()
{
    {
        const QSignalBlocker quiet(this);
        const bool isSheet = subject() == Subject::Sheet;
        const int count = m_columns->maximum();
        QSize size = isSheet ? usualCellSize(m_studio, count) : viewSize(m_studio);
        if (subject() == Subject::Scene)
            size = QSettings().value("render/size", size).toSize();
        m_width->setValue(size.width());
        m_height->setValue(size.height());
        m_columns->setValue(count <= 5 ? count : bestColumns({1600, 900}, count, {}, 1.25));
        qobject_cast<QLabel *>(m_form->labelForField(m_width))->setText(isSheet ? tr("Cell width") : tr("Width"));
        qobject_cast<QLabel *>(m_form->labelForField(m_height))
            ->setText(isSheet ? tr("Cell height") : tr("Height"));
        // A sheet shows all of the sweep's values at once.
        const bool canSweep = !isSheet && !matchKey(m_studio.scene(), job().sweep.key).isEmpty();
        enableItem(*m_motion, int(Motion::Sweep), canSweep);
        if (!canSweep && Motion(m_motion->currentIndex()) == Motion::Sweep)
            m_motion->setCurrentIndex(int(Motion::None));
    }
    showRows();
}

void RenderForm::showRows()
{
    const bool isSheet = subject() == Subject::Sheet;
    m_form->setRowVisible(m_size, !isSheet);
    m_form->setRowVisible(m_columns, isSheet && !m_studio.cells().isTable());
    m_form->setRowVisible(m_labels, isSheet || motion() == Motion::Sweep);
    m_form->setRowVisible(m_transparent, !wantsView());
    m_form->setRowVisible(m_motion, !wantsView());
    for (QWidget *row : std::initializer_list<QWidget *>{m_frames, m_rate, m_format})
        m_form->setRowVisible(row, motion() != Motion::None);
    m_form->setRowVisible(m_time,
                          motion() == Motion::Time || (!wantsView() && m_studio.viewport().options().runsTime));
    emit changed();
}

} // namespace glint
