#pragma once

#include "core/graph/edits/edit.h"
#include "core/scene/scene.h"

#include <QObject>

namespace glint {

class Document;

/// One canvas of the selected material's effect, with what is selected on it. It follows the document's text, and
/// an edit goes back there as text.
class GraphState : public QObject
{
    Q_OBJECT

public:
    GraphState(Document &document, QObject *parent);

    Document &document() const { return m_document; }
    /// Null when no material is selected.
    const Material *material() const;
    /// While it is not, it reads nothing, and its canvas may be out of date.
    bool isActive() const { return m_isActive; }
    void setActive(bool isActive);

    /// The effect as the document has it. Null where there is no canvas.
    const graph::SharedGraph &graph() const { return m_graph; }
    /// Null if obstacle() tells why there is none. For a hook that the effect lacks, it is of an empty function.
    const graph::Canvas *canvas() const { return m_canvas ? &*m_canvas : nullptr; }
    const QString &obstacle() const { return m_obstacle; }
    void show(const HookKind &hook);
    void show(const graph::Function &function);
    /// From a branch to what it is in, or from a function to the last hook.
    void goBack();

    /// For a drag, which ends with keepLayout() or revert().
    graph::Canvas &movedCanvas() { return *m_canvas; }
    void keepLayout(const QString &stepName);
    /// Shows an edit that is not in the document yet.
    void preview(const graph::Edit &edit);
    void revert();

    enum class Select { Same, Added };
    /// One undo step, or a remark on why not. `also` is called for each material that has the effect.
    bool apply(const QString &stepName, const Result<graph::Edit> &edit, Select select = Select::Same,
               const std::function<void(Scene &, Id)> &also = {});

    const graph::Nodes &selection() const { return m_selection; }
    /// The selected node that keys act on; `none` if there is no selection.
    graph::NodeId current() const { return m_current; }
    void select(const graph::Nodes &nodes, graph::NodeId current = graph::none);
    std::optional<qsizetype> selectedFrame() const { return m_frame; }
    void selectFrame(qsizetype frame);

signals:
    /// `earlier` is null if it was of another function, or if there was none.
    void canvasChanged(const glint::graph::Canvas *earlier, bool isPreview);
    void selectionChanged();
    void refused(const QString &why);

private:
    void follow();
    void showGraph(const graph::SharedGraph &graph, bool isSameEffect, bool isPreview = false);
    void clear(const QString &obstacle);

    Document &m_document;
    bool m_isActive = false;
    Id m_material = Id::None;
    QString m_name; ///< Of the effect.
    QString m_text;
    graph::SharedGraph m_graph;
    graph::SharedGraph m_storing; ///< Of the edit that is going into the document.
    std::optional<graph::Canvas> m_canvas;
    QString m_obstacle;
    QString m_function;
    const HookKind *m_hook = nullptr; ///< It is shown while there is no such function.
    graph::Nodes m_selection;
    graph::NodeId m_current = graph::none;
    std::optional<qsizetype> m_frame;
    Select m_select = Select::Same;
};

} // namespace glint
