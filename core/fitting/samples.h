#pragma once

#include <Eigen/Core>
#include <QImage>

namespace glint::fitting {

/// Turns pictures of one size into the numbers that are compared: brightness for each small block of pixels, and
/// colour for blocks eight times as wide. JPEG and video keep colour that coarsely, and would otherwise seem to
/// have wider and paler highlights than they do. All are in steps of 1/255.
class Samples
{
public:
    /// `weights` is a Format_Grayscale8 picture of how much each pixel counts.
    explicit Samples(const QImage &weights);

    Eigen::VectorXf of(const QImage &picture) const;
    /// How many pixels each number stands for.
    const Eigen::VectorXf &plainWeights() const { return m_blockWeights; }
    /// How many pixels each of a reference's numbers is worth, given a picture that is drawn much like it. Three
    /// kinds have errors that do not average out, and are worth less:
    /// - at a sharp edge, a little blur or shift changes a number much;
    /// - near black, noise is cut off on one side, and so brightens;
    /// - where the picture is quite even, rounding to eight bits has moved all pixels the same way.
    Eigen::VectorXf weightsFor(const Eigen::VectorXf &reference, const QImage &drawn) const;
    double pixelCount() const { return m_pixelCount; }

    /// The mean difference of red, green and blue between two pictures, after rounding them to eight bits.
    double meanDifference(const QImage &first, const QImage &second) const;

private:
    /// Calls `visit(x, y, weight, brightness's index, colour's first index)` for each pixel that counts.
    template<class Visit>
    void forEachPixel(const Visit &visit) const;

    /// For each number, the largest step to the same number of a neighbouring block that counts.
    Eigen::ArrayXf stepsIn(const Eigen::VectorXf &samples) const;

    QImage m_weights;
    int m_shift = 0; ///< A block of brightness is 2 to this power wide.
    Eigen::VectorXf m_blockWeights;
    double m_pixelCount = 0;
};

} // namespace glint::fitting
