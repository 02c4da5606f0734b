#include "ui/inspector/row_editor.h"

#include "core/base/text.h"
#include "core/editing/size_fitting.h"
#include "ui/document/operations.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_field.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFileInfo>

namespace glint {
namespace {

NumberScale scaleIn(const Document &document, const Setting &setting, const Property &property)
{
    if (!followsSize(property))
        return NumberScale::of(property);
    const Id material = setting.group == Setting::Group::Property ? setting.owner : Id::None;
    const PlacedMeshes &meshes = document.placedMeshes();
    return NumberScale::of(property, material == Id::None ? meshes.bounds.radius()
                                                          : sizeOfUsers(meshes, material).suiting(property));
}

bool revealsValues(const Scene &scene, const Setting &setting)
{
    return (setting.group == Setting::Group::Material && setting.name == "effect")
           || (setting.group == Setting::Group::Property && describe(scene, setting).value().isFeature());
}

RowEditor numberEditor(Document &document, const Setting &setting, const Property &property)
{
    auto *field = new NumberField;
    field->joinGestures(document);
    QObject::connect(field, &NumberField::edited, field,
                     [&document, setting](double value) { commit(document, setting, value); });
    return {field, [&document, field, setting, property](const Value &value) {
                field->setScale(scaleIn(document, setting, property));
                field->setValue(std::get<double>(value));
            }};
}

/// For a Switch, and for a number that is a [Toggle].
RowEditor switchEditor(Document &document, const Setting &setting, bool isNumber)
{
    auto *box = new QCheckBox;
    box->setFixedHeight(fieldHeight(box->fontMetrics()));
    QObject::connect(box, &QCheckBox::clicked, box, [&document, setting, isNumber](bool isOn) {
        commit(document, setting, isNumber ? Value(double(isOn)) : Value(isOn));
    });
    return {box, [box, isNumber](const Value &value) {
                box->setChecked(isNumber ? std::get<double>(value) != 0 : std::get<bool>(value));
            }};
}

/// The options of [Enum(name, value, ...)]; none where it names a type that only Unity knows.
QList<std::pair<QString, double>> enumOptions(const Property &property)
{
    QList<std::pair<QString, double>> options;
    const Attribute *attribute = property.attribute("Enum");
    for (qsizetype at = 1; attribute && at < attribute->arguments.size(); at += 2) {
        if (const std::optional<double> number = parseNumber(attribute->arguments[at]))
            options.append({attribute->arguments[at - 1], *number});
    }
    return options;
}

RowEditor enumEditor(Document &document, const Setting &setting, const Property &property)
{
    auto *box = new ElidedComboBox;
    for (const auto &[label, number] : enumOptions(property))
        box->addItem(label, number);
    QObject::connect(box, &QComboBox::activated, box,
                     [&document, setting, box] { commit(document, setting, box->currentData().toDouble()); });
    return {box, [box](const Value &value) {
                box->setPlaceholderText(numberText(std::get<double>(value)));
                box->setCurrentIndex(box->findData(std::get<double>(value)));
            }};
}

RowEditor colorEditor(Document &document, const Setting &setting, const Property &property)
{
    auto *field = new ColorField;
    field->joinGestures(document);
    QObject::connect(field, &ColorField::edited, field,
                     [&document, setting](const Color &color) { commit(document, setting, color); });
    const bool hasAlpha = setting.group == Setting::Group::Property || setting.group == Setting::Group::Unity;
    return {field, [&document, field, hasAlpha, isHdr = property.has("HDR")](const Value &value) {
                field->setFormat({hasAlpha, isHdr, document.scene().colorSpace});
                field->setColor(std::get<Color>(value));
            }};
}

template<class Vector>
RowEditor vectorEditor(Document &document, const Setting &setting, const Property &property)
{
    static constexpr std::array marks{QColor(0xd0, 0x60, 0x58), QColor(0x7c, 0xb3, 0x58), QColor(0x5a, 0x8f, 0xd8),
                                      colors::dimText};
    auto *widget = new QWidget;
    auto *layout = new QHBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    QList<NumberField *> fields;
    for (int axis = 0; axis < Vector::length(); ++axis) {
        auto *field = fields.emplace_back(new NumberField);
        field->setObjectName(QString("xyzw"[axis]));
        field->setAccessibleName(property.label + ' ' + field->objectName().toUpper());
        field->setMark(marks[axis]);
        field->joinGestures(document);
        layout->addWidget(field, 1);
        QObject::connect(field, &NumberField::edited, field, [&document, setting, axis](double number) {
            auto vector = std::get<Vector>(read(document.scene(), setting));
            vector[axis] = number;
            commit(document, setting, vector);
        });
    }
    return {widget, [&document, fields, setting, property](const Value &value) {
                for (int axis = 0; axis < Vector::length(); ++axis) {
                    fields[axis]->setScale(scaleIn(document, setting, property));
                    fields[axis]->setValue(std::get<Vector>(value)[axis]);
                }
            }};
}

/// A scale or an offset of the UVs.
RowEditor uvEditor(Document &document, const Setting &setting, const Property &property)
{
    auto *widget = new QWidget;
    auto *layout = new QHBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    const std::array fields{makeUvField(document, property, 0), makeUvField(document, property, 1)};
    for (NumberField *field : fields) {
        layout->addWidget(field, 1);
        QObject::connect(field, &NumberField::edited, field, [&document, setting, fields] {
            commit(document, setting, glm::dvec4(fields[0]->value(), fields[1]->value(), 0, 0));
        });
    }
    return {widget, [fields](const Value &value) {
                for (int axis = 0; axis < 2; ++axis)
                    fields[axis]->setValue(std::get<glm::dvec4>(value)[axis]);
            }};
}

RowEditor editorFor(Document &document, const Setting &setting, const Property &property)
{
    switch (property.type) {
    case PropertyType::Float:
    case PropertyType::Range:
    case PropertyType::Int:
        if (property.has("Toggle") || property.has("ToggleOff"))
            return switchEditor(document, setting, true);
        return enumOptions(property).isEmpty() ? numberEditor(document, setting, property)
                                               : enumEditor(document, setting, property);
    case PropertyType::Color:
        return colorEditor(document, setting, property);
    case PropertyType::Vector:
        return property.has("Uniform") ? uvEditor(document, setting, property)
                                       : vectorEditor<glm::dvec4>(document, setting, property);
    case PropertyType::Vector3:
        return vectorEditor<glm::dvec3>(document, setting, property);
    case PropertyType::Switch:
        return switchEditor(document, setting, false);
    case PropertyType::Choice:
        return makeChoiceEditor(property,
                                [&document, setting](const QString &name) { commit(document, setting, name); });
    case PropertyType::Texture:
        break;
    }
    Q_UNREACHABLE();
}

/// Shows `name`, and lists it among the property's own choices if it is none of them.
void showChoice(QComboBox &box, const Property &property, const QString &name)
{
    if (box.count() > 0 && box.currentData() == name)
        return;
    box.clear();
    for (const Choice &choice : property.choices)
        box.addItem(choice.label, choice.name);
    if (box.findData(name) < 0 && !name.isEmpty()) {
        box.addItem(QFileInfo(name).fileName(), name);
        box.setItemData(box.count() - 1, plainToolTip(name), Qt::ToolTipRole);
    }
    if (property.fileKind) {
        box.insertSeparator(box.count());
        box.addItem(QObject::tr("From file…"));
    }
    box.setCurrentIndex(box.findData(name));
}

} // namespace

RowEditor makeEditor(Document &document, const Setting &setting, const Property &property)
{
    RowEditor editor = editorFor(document, setting, property);
    editor.widget->setAccessibleName(property.label);
    return editor;
}

NumberField *makeUvField(Document &document, const Property &property, int axis)
{
    const bool isScale = std::get<glm::dvec4>(property.defaultValue).x != 0;
    const QString letter(QChar("UV"[axis]));
    auto *field = new NumberField({.span = {0, isScale ? 2 : 0.5}, .hasBar = false});
    field->setObjectName(letter.toLower());
    field->setAccessibleName(property.label + ' ' + letter);
    field->setCaption(letter);
    field->joinGestures(document);
    return field;
}

RowEditor makeChoiceEditor(const Property &property, const std::function<void(const QString &)> &choose)
{
    auto *box = new ElidedComboBox;
    box->setPlaceholderText(QObject::tr("None"));
    box->setMaxVisibleItems(24);
    auto shown = std::make_shared<QString>();
    QObject::connect(box, &QComboBox::activated, box, [=] {
        const QVariant chosen = box->currentData();
        box->setCurrentIndex(box->findData(*shown)); // until the document says otherwise
        if (chosen.isValid()) {
            choose(chosen.toString());
            return;
        }
        const QString file = askFileToOpen(box->window(), property.label, property.fileKind.value());
        if (!file.isEmpty())
            choose(file);
    });
    return {box, [=](const Value &value) {
                *shown = std::get<QString>(value);
                showChoice(*box, property, *shown);
            }};
}

void commit(Document &document, const Setting &setting, const Value &value)
{
    if (!describe(document.scene(), setting))
        return; // the row is on its way out
    const bool isOfNode = setting.group == Setting::Group::Node;
    if (isOfNode && setting.name == "mesh" && !std::get<QString>(value).isEmpty()) {
        swapMesh(document, setting.owner, std::get<QString>(value));
    } else if (setting == Setting{.name = "sky.image"} && value != Value(Sky().image)) {
        applySky(document, std::get<QString>(value));
    } else if (setting == Setting{Setting::Group::Light, setting.owner, "shadows"} && value == Value(true)) {
        addShadowCaster(document, setting.owner);
    } else if (setting == Setting{.name = "ground.enabled"} && value == Value(true)) {
        showGround(document);
    } else if (revealsValues(document.scene(), setting)) {
        setAndFitToSize(document, setting, value);
    } else if (document.set(setting, value) && isOfNode && setting.name == "material") {
        document.select({setting.owner, document.scene().node(setting.owner)->material});
    }
}

} // namespace glint
