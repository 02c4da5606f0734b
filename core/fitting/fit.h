#pragma once

#include "core/assets/assets.h"
#include "core/fitting/reference.h"

namespace glint {

struct FitRequest
{
    Scene scene;
    QStringList keys; ///< Of the values that may change, as `--set` names them.
    Reference reference;
    QSize size; ///< Of the pictures that are compared.
};

struct FittedValue
{
    QString key;
    Value value;
    bool isDecided = true;
    QString tradesWith; ///< If it is not: the key that can make up for it. With none, it hardly shows.
};

struct Fit
{
    Scene scene; ///< With the values.
    QList<FittedValue> values;
    double errorBefore = 0; ///< The mean difference from the reference where that counts, in steps of 1/255.
    double errorAfter = 0;
};

/// A sketch has one sample in each pixel, and is quicker.
enum class Finish { Sketch, Smooth };

/// Draws a scene as it is displayed, but not yet rounded to eight bits. A failure ends the match.
using DrawPicture = std::function<Result<QImage>(const Scene &scene, QSize size, Finish finish)>;
/// Hears of the best scene so far, and of how far the work is, from 0 to 1.
using FitWatcher = std::function<void(const Scene &best, double fraction)>;

/// Changes the keys' values until the scene looks most like the reference. It knows nothing of effects: it only
/// draws.
Result<Fit> fitValues(const FitRequest &request, Assets &assets, const DrawPicture &draw,
                      const FitWatcher &watch = {});

} // namespace glint
