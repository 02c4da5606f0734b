#include "core/unity/code_edits.h"

#include "core/shaderlab/survey.h"
#include "core/unity/attributes.h"
#include "core/unity/drives.h"
#include "core/unity/reading.h"
#include "core/unity/recognition.h"
#include "core/unity/running.h"

namespace glint::unity {
namespace {

SourceText sourceOf(const UnityCode &code)
{
    return {code.file, withPlainLineEnds(code.text()).toUtf8()};
}

void keepValues(UnityLink &link, const UnityLink &old, bool followsDefaults)
{
    for (const Property &was : old.properties) {
        const Property *now = link.property(was.name);
        const Value value = old.values[was.name];
        if (!now && was.has(leftoverAttribute)) {
            link.properties.append(was);
            link.values.insert(was.name, value);
        } else if (now && now->defaultValue.index() == value.index()) {
            const bool isNewDefault =
                now->defaultValue != was.defaultValue && (followsDefaults || was.name == tunedNumberName);
            link.values[was.name] = isNewDefault ? now->defaultValue : value;
        }
    }
}

} // namespace

std::optional<Problem> mistakeIn(const UnityLink &link)
{
    return link.draft ? surveyCode(link.draft, link.keywords)->obstacle : link.facts->obstacle;
}

Result<void> takeCode(Look &look, const SharedUnityCode &code)
{
    return attempt([&] {
        const UnityLink old = *look.unity;
        const bool followsDefaults = old.origin && isShaderFile(old.origin->file);
        Problems known;
        const Shader shader = readShader({code->file, withoutStrayBytes(code->text()).toUtf8()}, known);
        UnityLink link = linkOf(shader);
        link.isGamma = old.isGamma;
        link.origin = old.origin;
        link.keywords = old.keywords;
        link.queue = old.queue;
        link.editedOver = old.editedOver;
        link.prefersEffect = old.prefersEffect;
        keepValues(link, old, followsDefaults);
        QStringList changed = link.values.keys();
        changed.removeIf(
            [&](const QString &name) { return old.values.value(name, QString()) == link.values[name]; });
        followKeywords(link, changed);
        attachCode(link, code);
        keepValues(link, old, followsDefaults); // now also of the rows that the code gives rise to

        // While the code is drawn, the effect follows what it has become.
        if (!old.prefersEffect) {
            Look fresh = previewOf(shader, std::move(link));
            fresh.extras = look.extras;
            fresh.valueExtras = look.valueExtras;
            look = std::move(fresh);
            return;
        }
        link.drives = old.drives;
        setUnityLink(look, std::move(link));
        applyDrives(look);
    });
}

void typeCode(Look &look, const SharedUnityCode &code)
{
    Look taken = look;
    if (takeCode(taken, code) && (taken.unity->canRun() || !look.unity->canRun())) {
        look = std::move(taken);
        return;
    }
    UnityLink link = *look.unity;
    link.draft = code;
    setUnityLink(look, std::move(link));
}

void typeCode(Scene &scene, Id material, const SharedUnityCode &code)
{
    const SharedUnityLink typedIn = scene.material(material)->look.unity;
    for (Material &other : scene.materials) {
        const UnityLink *link = other.look.unity.get();
        const bool sharesFile =
            link && link->code && link->code->file == code->file && link->origin && typedIn->origin;
        if (other.id == material || sharesFile)
            typeCode(other.look, code);
    }
}

void setEditedOver(Look &look, const QByteArray &fingerprint)
{
    UnityLink link = *look.unity;
    link.editedOver = fingerprint;
    setUnityLink(look, std::move(link));
}

bool isSameCode(const UnityCode &one, const UnityCode &other, bool areDefaultsValues)
{
    if (one.text() == other.text() || withPlainLineEnds(one.text()) == withPlainLineEnds(other.text()))
        return true;
    const auto isSameButForDefaults = [&] {
        Problems known;
        const QMap<QString, Value> defaults = linkOf(readShader(sourceOf(other), known)).values;
        return shaderWith(sourceOf(one), defaults) == sourceOf(other).text().toUtf8();
    };
    return areDefaultsValues && attempt(isSameButForDefaults).value_or(false);
}

} // namespace glint::unity
