#include "ui/graph/graph_panel.h"

#include "core/authoring/effect_edits.h"
#include "core/authoring/hints.h"
#include "core/editing/own_effects.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"
#include "ui/document/operations.h"
#include "ui/graph/canvas/canvas_view.h"
#include "ui/graph/canvas_tabs.h"
#include "ui/graph/graph_actions.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/model_preview.h"
#include "ui/graph/state/picture_maker.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace glint {
namespace {

constexpr double usualShare = 0.5; // of the window's height
constexpr double largeShare = 0.78;

class GraphPanel : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(GraphPanel)

public:
    explicit GraphPanel(Workbench &workbench)
        : m_workbench(workbench), m_state(new GraphState(workbench.document(), this)),
          m_preview(new ModelPreview(*m_state, workbench.viewport(), workbench.drawings().backend(), this)),
          m_view(new CanvasView(*m_state, *m_preview, *new PictureMaker(*m_state, this))),
          m_actions(new GraphActions(workbench, *m_view, *this))
    {
        setFocusProxy(m_view);
        addWindowCommands();
        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(makeBar());
        layout->addWidget(m_view, 1);
        auto *line = new QHBoxLayout;
        line->setContentsMargins(8, 3, 8, 3);
        line->addWidget(m_status);
        layout->addLayout(line);
        m_status->setObjectName("graphStatus");
        makeNotice();

        connect(m_state, &GraphState::canvasChanged, this, &GraphPanel::follow);
        connect(m_state, &GraphState::selectionChanged, this, &GraphPanel::describeSelection);
        connect(m_state, &GraphState::refused, this, [this](const QString &why) { say(why, colors::warning); });
        connect(&workbench.document(), &Document::edited, this, &GraphPanel::offerAlphaMode);
        connect(m_view, &CanvasView::hovered, this, &GraphPanel::explain);
    }

protected:
    void showEvent(QShowEvent *) override { m_state->setActive(true); }

    void hideEvent(QHideEvent *event) override
    {
        if (event->spontaneous())
            return;
        m_state->setActive(false);
        std::ignore = m_preview->showWire({});
    }

private:
    void addWindowCommands()
    {
        const auto add = [this](const QString &name, const QString &text, const QKeySequence &keys,
                                const QString &tip, const std::function<void()> &run) {
            QAction *action = m_workbench.addCommand(Workbench::Menu::Edit, name, text, keys, [this, run] {
                m_workbench.showPanel(this);
                m_view->setFocus();
                run();
            });
            action->setToolTip(tip);
            m_workbench.menu(Workbench::Menu::Edit).removeAction(action);
            m_actions->menu().insertAction(m_actions->action("addNode"), action);
            return action;
        };
        add("editGraph", tr("Edit the &Graph"), Qt::SHIFT | Qt::Key_F7,
            tr("Go to the nodes of the material's effect"), [] {});
        m_startEmpty = add("newEmptyEffect", tr("Ne&w Empty Effect"), {}, tr("Start a new effect with no nodes"),
                           [this] { startEmpty(); });
        m_startEmpty->setIcon(icon("file-plus"));
        m_actions->menu().insertSeparator(m_actions->action("addNode"));
    }

    void startEmpty()
    {
        Document &document = m_workbench.document();
        editMaterialOf(document, currentTarget(document), tr("New Effect"), [](Scene &scene, Id material) {
            return parseEffect(freeEffectName(scene, tr("New effect")), "void surface(inout Surface s) {\n}\n")
                .transform([&](const Effect &effect) {
                    authoring::carryEffect(scene.editMaterial(material)->look, effect);
                });
        });
    }

    QLayout *makeBar()
    {
        auto *tabs = new CanvasTabs(*m_state);
        connect(tabs, &QTabBar::tabBarClicked, m_view, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
        QToolButton *functions =
            iconButton("chevron-down", "graphFunctions", tr("The effect's other functions and hooks"));
        auto *menu = new QMenu(functions);
        connect(menu, &QMenu::aboutToShow, tabs, [tabs, menu] { tabs->fillMenu(*menu); });
        functions->setText(tr("More"));
        functions->setToolButtonStyle(Qt::ToolButtonTextOnly);
        functions->setMenu(menu);
        functions->setPopupMode(QToolButton::InstantPopup);
        m_origin->setColor(colors::dimText);

        auto *bar = new QHBoxLayout;
        bar->setContentsMargins(4, 0, 4, 0);
        bar->setSpacing(4);
        bar->addWidget(tabs);
        bar->addWidget(functions);
        bar->addSpacing(12);
        bar->addWidget(m_origin, 1);
        bar->addWidget(iconButton(m_startEmpty));
        for (const auto &[name, iconName] : {std::pair("addNode", "plus"),
                                             {"showWire", "eye"},
                                             {"tidyNodes", "sparkles"},
                                             {"frameNodes", "focus"}}) {
            m_actions->action(name)->setIcon(icon(iconName));
            bar->addWidget(iconButton(m_actions->action(name)));
        }
        QToolButton *enlarge =
            iconButton("arrow-down-up", "enlargeGraph", tr("Give the graph more of the window, or less"));
        connect(enlarge, &QToolButton::clicked, this, [this] {
            m_workbench.resizePanel(this, height() > window()->height() * usualShare ? 0 : largeShare);
        });
        bar->addWidget(enlarge);
        return bar;
    }

    /// In the middle of the canvas, while there is no graph.
    void makeNotice()
    {
        m_obstacle->setObjectName("graphObstacle");
        m_obstacle->setTextFormat(Qt::PlainText);
        m_obstacle->setWordWrap(true);
        m_obstacle->setAlignment(Qt::AlignCenter);
        auto *layout = new QVBoxLayout(m_view);
        layout->addStretch();
        layout->addWidget(m_obstacle);
        layout->addWidget(m_remedy, 0, Qt::AlignHCenter);
        layout->addStretch();
        connect(m_remedy, &QPushButton::clicked, this, [this] {
            remedy()->trigger();
            if (m_state->material() && !showsCode(m_state->material()->look)
                && !m_state->material()->look.effectDraft)
                m_workbench.showPanel(this);
        });
    }

    QAction *remedy() const
    {
        const Material *material = m_state->material();
        return !material
                   ? m_startEmpty
                   : m_workbench.findChild<QAction *>(showsCode(material->look) ? "convertEffect" : "goToMistake");
    }

    void follow()
    {
        const Material *material = m_state->material();
        const bool isStuck = !m_state->obstacle().isEmpty();
        m_obstacle->setText(m_state->obstacle());
        m_obstacle->setVisible(isStuck);
        m_remedy->setVisible(isStuck);
        if (isStuck)
            m_remedy->setText(remedy()->iconText());
        m_origin->setText(!m_state->canvas() ? QString()
                                             : effectLabel(material->look.effect.name)
                                                   + (authoring::isBuiltIn(material->look)
                                                          ? tr("  ·  built in; an edit makes a copy")
                                                          : QString()));
        describeSelection();
    }

    /// A wire to Alpha shows nothing in an opaque material.
    void offerAlphaMode(const Scene &before)
    {
        const auto hintFor = [](const Look &look) -> std::optional<authoring::Hint> {
            for (const authoring::Hint &hint : authoring::hintsFor(look, {})) {
                if (!hint.remedies.isEmpty() && std::holds_alternative<AlphaMode>(hint.remedies[0].change))
                    return hint;
            }
            return std::nullopt;
        };
        const Material *now = m_state->material();
        const Material *was = now && m_state->isActive() ? before.material(now->id) : nullptr;
        if (!was || was->look.effect.text == now->look.effect.text || !now->look.effect.text.contains(".alpha"))
            return;
        if (const std::optional<authoring::Hint> hint = hintFor(now->look); hint && !hintFor(was->look)) {
            m_workbench.offer(tr("This material is opaque, so its alpha shows nothing yet."),
                              hint->remedies[0].label,
                              [this, id = now->id, mode = std::get<AlphaMode>(hint->remedies[0].change)] {
                                  m_workbench.document().edit(tr("Change Alpha"), [&](Scene &scene) {
                                      if (Material *material = scene.editMaterial(id))
                                          material->look.alphaMode = mode;
                                  });
                              });
        }
    }

    void say(const QString &text, const QColor &color = colors::dimText)
    {
        m_status->setColor(color);
        m_status->setText(text);
    }

    void describeSelection()
    {
        const graph::Canvas *canvas = m_state->canvas();
        const QList<graph::Mistake> mistakes = canvas ? m_state->graph()->mistakes() : QList<graph::Mistake>();
        if (!canvas)
            say({});
        else if (!mistakes.isEmpty())
            say(tr("Line %1: %2. The last good picture stays.").arg(mistakes[0].line).arg(mistakes[0].cause),
                colors::error);
        else if (m_state->current() != graph::none)
            explain({CanvasHit::Kind::Node, {m_state->current()}});
        else if (!m_state->graph()->hook(hookKindOf(&Hooks::lighting))
                 && canvas->function.hook != &hookKindOf(&Hooks::lighting))
            say(tr(
                "Drag from a socket into the open to add a node. This effect is unlit until its Lighting canvas has some."));
        else
            say(tr(
                "Space adds a node. So does dragging a wire from a socket into the open. The right button pans."));
    }

    void explain(const CanvasHit &hit)
    {
        using enum CanvasHit::Kind;
        const graph::Canvas *canvas = m_state->canvas();
        const auto typeText = [](const graph::Type &type) {
            return type == graph::Type() ? tr("any number or vector") : type.name();
        };
        if (hit.kind == Value) {
            say(tr("Drag or click to change it. Right-click to make it a property."));
        } else if (hit.kind == Input) {
            say(tr("Takes %1.").arg(typeText(canvas->input(hit.port).wanted)));
        } else if (hit.kind == Output) {
            say(tr("Gives %1.").arg(typeText(canvas->output(hit.port).type)));
        } else if (hit.kind == Wire || hit.kind == Dot) {
            say(hit.kind == Wire
                    ? tr("Double-click to reroute. Right-click to show it on the model.")
                    : tr("Drag to move it, or with Shift for another wire. Double-click to remove it."));
        } else if (!hit.isOnNode()) {
            describeSelection();
        } else if (const graph::Node &node = canvas->nodes[hit.port.node]; !node.mistake.isEmpty()) {
            say(node.mistake.simplified(), colors::error);
        } else {
            const QString help = node.kind == graph::Node::Kind::Code
                                     ? tr("This part stays code. Double-click to open it.")
                                     : node.help;
            const QString inside = !node.function.isEmpty()   ? tr("Double-click to look inside.")
                                   : !node.property.isEmpty() ? tr("The inspector sets its value.")
                                                              : QString();
            say(QStringList{node.title + (help.isEmpty() ? "." : ":"), help, inside, node.comments.join(' ')}
                    .join(' ')
                    .simplified());
        }
    }

    Workbench &m_workbench;
    GraphState *m_state;
    ModelPreview *m_preview;
    CanvasView *m_view;
    GraphActions *m_actions;
    QAction *m_startEmpty = nullptr;
    ElidedLabel *m_origin = new ElidedLabel;
    ElidedLabel *m_status = new ElidedLabel;
    QLabel *m_obstacle = new QLabel;
    QPushButton *m_remedy = new QPushButton;
};

} // namespace

void installGraphPanel(Workbench &workbench)
{
    workbench.addPanel("graph", GraphPanel::tr("Graph"), new GraphPanel(workbench), {.share = usualShare});
}

} // namespace glint
