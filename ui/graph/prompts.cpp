#include "ui/graph/prompts.h"

#include "core/base/text.h"
#include "core/graph/edits/wiring.h"
#include "core/graph/shapes.h"
#include "ui/document/document.h"
#include "ui/graph/canvas/canvas_view.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/model_preview.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/number_field.h"

#include <QFormLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QRegularExpression>

namespace glint {
namespace {

/// A field for each of a vector's numbers. The picture follows them, and closing it keeps them unless by Escape.
class VectorPrompt : public PopOver
{
public:
    VectorPrompt(CanvasView &view, graph::Port input)
        : PopOver(&view), m_preview(view.preview()), m_numbers(view.state().canvas()->input(input).constant)
    {
        setObjectName("vectorPrompt");
        auto *layout = new QHBoxLayout(this);
        layout->setContentsMargins(6, 6, 6, 6);
        for (qsizetype i = 0; i < m_numbers.size(); ++i) {
            auto *field = new NumberField(
                {.hasBar = false, .isWhole = graph::takesWholeNumbers(*view.state().canvas(), input)});
            field->setCaption(QString("XYZW").at(i));
            field->setAccessibleName(QString("XYZW").at(i));
            field->setValue(m_numbers[i]);
            field->setMinimumWidth(80);
            connect(field, &NumberField::edited, this, [this, i](double value) {
                m_numbers[i] = value;
                m_preview.tune(m_numbers);
            });
            layout->addWidget(field);
        }
        layout->itemAt(0)->widget()->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        m_isKept = event->key() != Qt::Key_Escape;
        PopOver::keyPressEvent(event);
    }

    void hideEvent(QHideEvent *) override
    {
        if (QWidget *typing = focusWidget())
            typing->clearFocus();
        m_preview.endTuning(m_isKept);
    }

private:
    ModelPreview &m_preview;
    graph::Numbers m_numbers;
    bool m_isKept = true;
};

PopOver *colorPrompt(CanvasView &view, const graph::Numbers &numbers)
{
    const Color color =
        numbers.size() == 1 ? Color(glm::dvec3(numbers[0]), 1) : Color(numbers[0], numbers[1], numbers[2], 1);
    auto *picker =
        new ColorPicker(color, {.isHdr = true, .space = view.state().document().scene().colorSpace}, &view);
    ModelPreview &preview = view.preview();
    QObject::connect(picker, &ColorPicker::edited, &preview, [&preview](const Color &picked) {
        preview.tune({roundToDigits(picked.r, 3), roundToDigits(picked.g, 3), roundToDigits(picked.b, 3)});
    });
    QObject::connect(picker, &ColorPicker::closed, &preview, &ModelPreview::endTuning);
    return picker;
}

} // namespace

void closeWithCanvas(QWidget &popup, CanvasView &view)
{
    QObject::connect(&view.state(), &GraphState::canvasChanged, &popup,
                     [&popup](const graph::Canvas *, bool isPreview) {
                         if (!isPreview && popup.isVisible())
                             popup.close();
                     });
}

void askForTexts(CanvasView &view, const QRect &area, const QList<PromptField> &fields,
                 const std::function<void(const QStringList &)> &take)
{
    auto *prompt = new PopOver(&view);
    prompt->setObjectName("textPrompt");
    auto *form = new QFormLayout(prompt);
    form->setContentsMargins(8, 6, 6, 6);
    for (const PromptField &field : fields) {
        auto *edit = new QLineEdit(field.text);
        edit->setMinimumWidth(edit->fontMetrics().horizontalAdvance('0')
                              * int(std::clamp<qsizetype>(field.text.size() + 16, 20, 60)));
        edit->selectAll();
        form->addRow(field.label, edit);
        QObject::connect(edit, &QLineEdit::returnPressed, prompt, [prompt, take] {
            QStringList texts;
            for (const QLineEdit *one : prompt->findChildren<QLineEdit *>())
                texts.append(one->text());
            prompt->close();
            take(texts);
        });
    }
    closeWithCanvas(*prompt, view);
    prompt->findChild<QLineEdit *>()->setFocus();
    prompt->showBeside(view, view.toWidget(area));
}

std::optional<graph::Numbers> typedConstant(const QString &text, const graph::Input &input)
{
    static const QRegularExpression gap(R"(,\s+|;\s*|\s+)");
    const auto numbersIn = [&](const QStringList &words) -> std::optional<graph::Numbers> {
        graph::Numbers numbers;
        for (const QString &word : words) {
            const std::optional<double> number = parseTypedNumber(word);
            if (!number)
                return std::nullopt;
            numbers.append(*number);
        }
        const bool fits =
            numbers.size() == 1
            || (input.wanted == graph::Type() ? numbers.size() <= 4 : numbers.size() == input.wanted.size);
        return fits ? std::optional(numbers) : std::nullopt;
    };
    return numbersIn(text.trimmed().split(gap)).or_else([&] { return numbersIn(text.split(',')); });
}

void editConstant(CanvasView &view, graph::Port input)
{
    GraphState &state = view.state();
    const graph::Input one = state.canvas()->input(input);
    const QRect area = graph::valueOf(state.canvas()->nodes[input.node], input.index);
    const auto set = [&state, input](const std::optional<graph::Numbers> &numbers) {
        state.apply(CanvasView::tr("Change a Constant"),
                    numbers ? graph::setConstant(*state.canvas(), input, *numbers)
                            : failure({}, CanvasView::tr("That is not a number that fits here.")));
    };
    if (one.type.base == graph::Base::Bool && !one.constant.isEmpty()) {
        set(graph::Numbers{1 - one.constant[0]});
    } else if (one.constant.isEmpty() || (one.constant.size() == 1 && !one.isColor)) {
        askForTexts(view, area,
                    {{one.label.isEmpty() ? CanvasView::tr("Value") : one.label,
                      one.constant.isEmpty() ? QString() : numberText(one.constant[0])}},
                    [set, one](const QStringList &texts) { set(typedConstant(texts[0], one)); });
    } else {
        view.preview().beginTuning(input);
        PopOver *prompt = one.isColor ? colorPrompt(view, one.constant) : new VectorPrompt(view, input);
        closeWithCanvas(*prompt, view);
        prompt->showBeside(view, view.toWidget(area));
    }
}

} // namespace glint
