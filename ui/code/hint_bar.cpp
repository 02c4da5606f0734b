#include "ui/code/hint_bar.h"

#include "core/scene/unity_link.h"
#include "ui/code/code_view.h"
#include "ui/code/draft.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/workbench/workbench.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTextBlock>
#include <QTimer>

namespace glint {
namespace {

/// The code needs the room. The other hints are still marked, and speak when they are pointed at.
constexpr qsizetype maxHintRows = 3;

} // namespace

HintBar::HintBar(Workbench &workbench, Draft &draft, CodeView &code)
    : m_workbench(workbench), m_draft(draft), m_code(code)
{
    setObjectName("codeHints");
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    connect(&draft, &Draft::checked, this, &HintBar::refresh);
    connect(&draft, &Draft::replaced, this, [this] { m_code.markHints(m_hints); }, Qt::QueuedConnection);
    connect(&workbench.document(), &Document::sceneChanged, this, &HintBar::refresh);
}

void HintBar::showEvent(QShowEvent *)
{
    // Only now has the window all of its commands.
    connect(&timeSwitch(), &QAction::toggled, this, &HintBar::refresh, Qt::UniqueConnection);
    refresh();
}

QAction &HintBar::timeSwitch() const
{
    return *m_workbench.findChild<QAction *>("runTime");
}

void HintBar::refresh()
{
    if (!isVisible())
        return;
    // Beside a mistake, the lines of the last text that compiled are not those that are shown.
    QList<authoring::Hint> hints;
    if (const Material *material = m_draft.material(); m_draft.isUnityCode() && !m_draft.mistake()) {
        for (const Problem &note : material->look.unity->facts->notes) {
            if (note.place.file == m_draft.name())
                hints.append({note.place, note.cause});
        }
    } else if (material && !m_draft.mistake()) {
        const int lightCount = int(placeLights(m_workbench.document().scene()).size());
        hints = authoring::hintsFor(material->look, {lightCount, timeSwitch().isChecked()});
    }
    if (std::exchange(m_hints, hints) == hints)
        return;
    m_code.markHints(m_hints);
    for (QWidget *row : findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
        row->hide();
        row->deleteLater(); // its own button may be what is running
    }
    for (const authoring::Hint &hint : m_hints.mid(0, maxHintRows))
        layout()->addWidget(rowFor(hint));
    if (m_code.hasFocus()) // a hint may have taken the place of the line being typed
        QTimer::singleShot(0, &m_code, &CodeView::ensureCursorVisible);
}

QWidget *HintBar::rowFor(const authoring::Hint &hint)
{
    auto *label =
        new QLabel(tr(R"(<a href="#" style="color: %1">Line %2</a>: %3)")
                       .arg(colors::warning.name(), QString::number(hint.place.line), hint.text.toHtmlEscaped()));
    label->setWordWrap(true);
    connect(label, &QLabel::linkActivated, this, [this, line = hint.place.line] {
        m_code.goTo(m_code.document()->findBlockByNumber(line - 1).position());
    });

    auto *row = new QWidget;
    auto *parts = new QHBoxLayout(row);
    parts->setContentsMargins(8, 2, 4, 2);
    parts->setSpacing(4);
    parts->addWidget(label, 1);
    for (const authoring::Remedy &remedy : hint.remedies) {
        auto *button = new QPushButton(remedy.label);
        connect(button, &QPushButton::clicked, this, [this, remedy] { apply(remedy); });
        parts->addWidget(button);
    }
    return row;
}

void HintBar::apply(const authoring::Remedy &remedy)
{
    // What has just been typed may have overtaken the remedy.
    m_draft.settle();
    if (std::ranges::none_of(m_hints, [&](const authoring::Hint &hint) { return hint.remedies.contains(remedy); }))
        return;
    m_code.setFocus();
    if (const auto *rewritten = std::get_if<authoring::Remedy::NewText>(&remedy.change)) {
        m_code.replaceText(QString(rewritten->text).replace("\r\n", "\n").replace('\r', '\n'));
        m_draft.settle();
    } else if (const auto *mode = std::get_if<AlphaMode>(&remedy.change)) {
        const Setting setting{Setting::Group::Material, m_draft.material()->id, "alphaMode"};
        Document &document = m_workbench.document();
        document.set(setting, describe(document.scene(), setting).value().choices[int(*mode)].name);
    } else {
        timeSwitch().trigger();
    }
}

} // namespace glint
