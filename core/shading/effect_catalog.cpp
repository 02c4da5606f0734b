#include "core/shading/effect_catalog.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/shading/effect_tags.h"

#include <QDir>

#include <algorithm>

namespace glint {
namespace {

CatalogEntry readCatalogEntry(const QFileInfo &file)
{
    using enum LightingModel;
    static const QMap<QString, LightingModel> models{{"matt", Matt},         {"phong", Phong},
                                                     {"blinn", Blinn},       {"unity-blinn", UnityBlinn},
                                                     {"physical", Physical}, {"unlit", Unlit}};
    const QString name = file.completeBaseName();
    const QString text = presetText("effects/" + file.fileName());
    const QMap<QString, QString> tags = headingOf(text).tags;
    return {.name = name,
            .text = text,
            .label = tags.value("label", capitalized(name).replace('-', ' ')),
            .group = tags.value("group", "Other"),
            .order = tags.contains("order") ? tags["order"].toInt() : INT_MAX,
            .model = models.value(tags.value("model"), Other)};
}

} // namespace

const QList<CatalogEntry> &effectCatalog()
{
    static const QList<CatalogEntry> catalog = [] {
        QList<CatalogEntry> entries;
        for (const QFileInfo &file : QDir(resolvePath("preset:effects", {})).entryInfoList({"*.geffect"}))
            entries.append(readCatalogEntry(file));
        std::ranges::stable_sort(entries, {}, &CatalogEntry::order);
        return entries;
    }();
    return catalog;
}

const CatalogEntry *catalogEntry(const QString &name)
{
    const auto found = std::ranges::find(effectCatalog(), name, &CatalogEntry::name);
    return found == effectCatalog().end() ? nullptr : &*found;
}

QString effectNameFor(LightingModel model)
{
    const auto found = std::ranges::find(effectCatalog(), model, &CatalogEntry::model);
    if (found == effectCatalog().end())
        qFatal("no built-in effect has the @model tag for model %d", int(model));
    return found->name;
}

LightingModel modelOf(const Effect &effect)
{
    const CatalogEntry *entry = catalogEntry(effect.name);
    return entry ? entry->model : LightingModel::Other;
}

bool isBuiltinText(const QString &text)
{
    static const QStringList bareTexts = [] {
        QStringList texts;
        for (const CatalogEntry &entry : effectCatalog())
            texts.append(withoutTags(entry.text));
        return texts;
    }();
    return bareTexts.contains(withoutTags(text));
}

} // namespace glint
