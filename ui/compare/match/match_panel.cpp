#include "ui/compare/match/match_panel.h"

#include "core/compare/snapshots.h"
#include "ui/compare/bars/buttons.h"
#include "ui/compare/match/value_list.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QScopedValueRollback>

namespace glint {

MatchPanel::MatchPanel(Studio &studio, Matcher &matcher, const CompareCommands &commands)
    : LazyPanel(studio), m_matcher(matcher), m_references(new ElidedComboBox), m_run(new QPushButton),
      m_progress(new QProgressBar), m_summary(makeHint()), m_values(new ValueList(studio, matcher))
{
    m_references->setObjectName("matchReference");
    m_references->setAccessibleName(tr("Reference"));
    m_references->setToolTip(tr("What to look like: a picture, a snapshot or another material"));
    m_references->setPlaceholderText(tr("Choose a reference"));
    m_run->setObjectName("matchRun");
    m_progress->setObjectName("matchProgress");
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
    m_summary->setObjectName("matchSummary");
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);

    auto *top = new QHBoxLayout;
    top->addWidget(m_references, 1);
    top->addWidget(buttonFor(commands.picture));
    top->addWidget(m_run);
    auto *side = new QWidget;
    side->setFixedWidth(fontMetrics().horizontalAdvance('0') * 42);
    auto *column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(m_lineUp = makeLineUpButtons());
    column->addWidget(m_progress);
    column->addWidget(m_summary, 1);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(side);
    layout->addWidget(m_values, 1);

    connect(m_references, &QComboBox::activated, this, &MatchPanel::chooseReference);
    connect(m_run, &QPushButton::clicked, this, &MatchPanel::startOrCancel);
    connect(m_values, &ValueList::ticksChanged, this, &MatchPanel::invalidate);
    connect(&studio, &Studio::changed, this, &MatchPanel::followComparison);
    connect(&matcher, &Matcher::changed, this, &MatchPanel::followComparison);
    connect(&matcher, &Matcher::changed, this, &MatchPanel::invalidate);
    connect(&matcher, &Matcher::started, this, [this](const QList<Setting> &settings) {
        m_values->tickOnly(settings);
        m_wasCancelled = false;
        if (!m_isStarting) // an offer in the banner brings a reference of its own
            m_chosen = {};
        this->studio().workbench().showPanel(this);
    });
    connect(commands.match, &QAction::triggered, this, [this] { this->studio().workbench().showPanel(this); });
    connect(&studio.document(), &Document::sceneReplaced, this, [this] {
        m_chosen = {};
        m_shown.clear();
    });
}

QWidget *MatchPanel::makeLineUpButtons()
{
    auto *buttons = new QWidget;
    auto *row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    row->setSpacing(2);
    const auto add = [&](LineUpMode mode, const QString &name, const QString &picture, const QString &text,
                         const QString &toolTip) {
        m_modes[mode] = flatButton(name, picture, text, toolTip, [this, mode] { setLineUpMode(mode); });
        m_modes[mode]->setCheckable(true);
        row->addWidget(m_modes[mode]);
    };
    add(LineUpMode::Move, "lineUpMove", "move", tr("Line Up"), tr("Move and zoom the picture over the scene"));
    add(LineUpMode::Paint, "lineUpPaint", "pencil", tr("Count"), tr("Paint over what is to count"));
    add(LineUpMode::Erase, "lineUpErase", "eye-off", tr("Ignore"),
        tr("Paint over what is not to count, such as a HUD"));
    m_reset = flatButton("lineUpReset", "rotate-ccw", {}, tr("Put the picture back, and clear its mask"), [this] {
        studio().document().edit(tr("Reset Picture"), [&](Scene &scene) {
            std::ranges::find(scene.snapshots, std::get<QString>(m_chosen), &Snapshot::name)->lineUp = {};
        });
    });
    row->addStretch();
    row->addWidget(m_reset);
    return buttons;
}

/// The reference is what A/B has been given to show, until another is chosen.
void MatchPanel::followComparison()
{
    if (m_matcher.isRunning())
        return;
    const Scene &scene = studio().scene();
    const auto *name = std::get_if<QString>(&m_chosen);
    const auto *material = std::get_if<Id>(&m_chosen);
    if ((name && !scene.snapshot(*name)) || (material && !scene.material(*material)))
        m_chosen = {};
    QStringList shown = scene.comparison.shown;
    shown.removeAll(QString());
    const bool isNew = std::exchange(m_shown, shown) != shown;
    const bool isOfMatch = shown.size() > 1 && std::holds_alternative<Id>(m_chosen);
    const bool isStillShown =
        std::holds_alternative<QString>(m_chosen) && shown.contains(std::get<QString>(m_chosen));
    if ((isNew || m_chosen == Chosen()) && !isOfMatch && !isStillShown && !shown.isEmpty()
        && scene.snapshot(shown.last()))
        m_chosen = shown.last();
}

void MatchPanel::listReferences()
{
    const Scene &scene = studio().scene();
    QList<Chosen> listed;
    QStringList texts;
    for (const Snapshot &snapshot : scene.snapshots) {
        listed.append(snapshot.name);
        texts.append(snapshot.name);
    }
    for (const Material &material : scene.materials) {
        if (material.id != studio().document().selection().material) {
            listed.append(material.id);
            texts.append(material.name);
        }
    }
    if (std::exchange(m_listed, listed) != listed) {
        m_references->clear();
        for (const Chosen &one : std::as_const(listed)) {
            const auto *name = std::get_if<QString>(&one);
            m_references->addItem(icon(!name                                      ? "sparkles"
                                       : scene.snapshot(*name)->picture.isEmpty() ? "pin"
                                                                                  : "image"),
                                  {});
        }
    }
    for (int index = 0; index < texts.size(); ++index)
        m_references->setItemText(index, texts[index]);
    m_references->setCurrentIndex(int(listed.indexOf(m_chosen)));
}

void MatchPanel::chooseReference(int index)
{
    m_chosen = m_listed.value(index);
    m_wasCancelled = false;
    if (const auto *name = std::get_if<QString>(&m_chosen))
        studio().show({{}, *name});
    invalidate();
}

const Snapshot *MatchPanel::picture() const
{
    const auto *name = std::get_if<QString>(&m_chosen);
    const Snapshot *snapshot = name ? studio().scene().snapshot(*name) : nullptr;
    return snapshot && !snapshot->picture.isEmpty() ? snapshot : nullptr;
}

void MatchPanel::setLineUpMode(LineUpMode mode)
{
    if (studio().viewing().lineUp == mode || !picture()) {
        mode = LineUpMode::Off;
    } else {
        studio().document().edit(tr("Show Overlay"), [&](Scene &scene) {
            showSnapshots(scene.comparison, {{}, picture()->name});
            scene.comparison.layout = SnapshotLayout::Overlay;
        });
    }
    studio().view([&](Viewing &viewing) { viewing.lineUp = mode; });
    studio().viewport().setFocus(); // for Escape
    display();
}

void MatchPanel::startOrCancel()
{
    const Scene &scene = studio().scene();
    const QList<Setting> settings = m_values->ticked();
    const QScopedValueRollback starting(m_isStarting, true);
    if (m_matcher.isRunning()) {
        m_wasCancelled = true;
        m_matcher.cancel();
    } else if (const auto *name = std::get_if<QString>(&m_chosen)) {
        m_matcher.start({*name}, settings);
    } else if (const auto *id = std::get_if<Id>(&m_chosen)) {
        // The look goes on the tuned material's meshes, even if only lights may change.
        QStringList keys{
            keyOf(scene, {Setting::Group::Material, studio().document().selection().material, "effect"})};
        for (const Setting &setting : settings)
            keys.append(keyOf(scene, setting));
        const Material &model = *scene.material(*id);
        m_matcher.start({tr("As %1").arg(model.name), wearingLook(scene, model.look, keys)}, settings);
    }
    display();
}

QString MatchPanel::summary() const
{
    if (m_matcher.isRunning())
        return tr("Matching. Any edit stops it, and nothing changes until it ends.");
    if (const std::optional<MatchOutcome> &outcome = m_matcher.outcome()) {
        const auto undecided = std::ranges::count(
            outcome->changes, false, [](const MatchOutcome::Change &change) { return change.found.isDecided; });
        const QString error = tr("The mean difference from “%1” was %2/255, and is now %3/255. ")
                                  .arg(outcome->reference, QString::number(outcome->errorBefore, 'f', 2),
                                       QString::number(outcome->errorAfter, 'f', 2));
        constexpr double plainlyDifferent = 8;
        if (outcome->errorAfter > plainlyDifferent)
            return error
                   + tr(
                       "That is still far off: line up the camera and the lights, mask what differs, or tick more.");
        return error
               + (undecided == 0   ? tr("It decided every value.")
                  : undecided == 1 ? tr("It could not decide one value.")
                                   : tr("It could not decide %1 values.").arg(undecided));
    }
    if (m_wasCancelled)
        return tr("Cancelled. Nothing was changed.");
    if (m_references->currentIndex() < 0)
        return tr(
            "Drop a screenshot, a concept or a photograph here, or choose a snapshot or another material. Glint finds the values that look most like it.");
    return picture()
               ? tr("Turn the camera and place the lights as they are in the picture. Then tick what may change.")
               : tr("Tick what may change. The match is made from several sides, with the lights in several places.");
}

void MatchPanel::display()
{
    listReferences();
    m_values->display();
    const bool isRunning = m_matcher.isRunning();
    m_run->setText(isRunning ? tr("Cancel") : tr("Match"));
    m_run->setEnabled(isRunning || (m_references->currentIndex() >= 0 && !m_values->ticked().isEmpty()));
    m_references->setEnabled(!isRunning);
    m_progress->setVisible(isRunning);
    m_progress->setValue(qRound(100 * m_matcher.fraction()));
    m_lineUp->setVisible(picture() && !isRunning);
    m_reset->setEnabled(picture() && picture()->lineUp != LineUp());
    for (const auto [mode, button] : m_modes.asKeyValueRange())
        button->setChecked(studio().viewing().lineUp == mode);
    m_summary->setText(summary());
    m_summary->setToolTip(plainToolTip(m_summary->text()));
}

} // namespace glint
