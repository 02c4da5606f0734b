#pragma once

#include "core/assets/assets.h"
#include "core/editing/number_scale.h"
#include "core/editing/settings.h"

#include <span>

namespace glint {

/// Whether a match can find this value: it is a number, a colour or a vector, and no switch or list.
bool isFittable(const Property &property);

namespace fitting {

/// A match draws a picture for each number in each round.
constexpr int maxUnknowns = 48;

/// One number that is looked for. The solver sees it as a position along a slider that is about 1 long, on which
/// equal steps look about equally large.
struct Unknown
{
    int key = 0;       ///< Which of the keys it belongs to.
    int component = 0; ///< Of a colour or a vector.
    NumberScale scale;
    Interval bounds; ///< Of the position.
    double start = 0;
    double step = 0; ///< The least change of position that is sure to change the value.
    bool isOfColor = false;
};

/// The numbers behind a list of keys, and the scene that they make.
class Unknowns
{
public:
    /// It throws a Rejection at a key that names nothing, or no number.
    Unknowns(const Scene &scene, const QStringList &keys, Assets &assets);

    const QList<Unknown> &list() const { return m_list; }
    /// One for each key, with no more digits than a picture could tell apart.
    QList<Value> valuesAt(std::span<const double> positions) const;
    Scene sceneAt(std::span<const double> positions) const;

private:
    void addKey(const QString &key, double sceneSize);
    void add(const NumberScale &scale, double value, int component);

    Scene m_scene;
    Assets &m_assets;
    QList<QList<Setting>> m_settings; ///< By key, as is the next.
    QList<Value> m_values;
    QList<Unknown> m_list;
};

} // namespace fitting
} // namespace glint
