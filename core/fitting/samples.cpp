#include "core/fitting/samples.h"

namespace glint::fitting {
namespace {

constexpr int colorShift = 3;

int blocksAlong(int pixels, int shift)
{
    return ((pixels - 1) >> shift) + 1;
}

qsizetype blockCount(QSize size, int shift)
{
    return qsizetype(blocksAlong(size.width(), shift)) * blocksAlong(size.height(), shift);
}

} // namespace

template<class Visit>
void Samples::forEachPixel(const Visit &visit) const
{
    const int wide = m_shift + colorShift;
    const qsizetype firstColor = blockCount(m_weights.size(), m_shift);
    for (int y = 0; y < m_weights.height(); ++y) {
        const uchar *weights = m_weights.constScanLine(y);
        const qsizetype row = qsizetype(y >> m_shift) * blocksAlong(m_weights.width(), m_shift);
        const qsizetype wideRow = qsizetype(y >> wide) * blocksAlong(m_weights.width(), wide);
        for (int x = 0, width = m_weights.width(); x < width; ++x) {
            if (weights[x] != 0)
                visit(x, y, float(weights[x]) / 255, row + (x >> m_shift),
                      firstColor + (2 * (wideRow + (x >> wide))));
        }
    }
}

Samples::Samples(const QImage &weights) : m_weights(weights)
{
    constexpr qsizetype mostBlocks = 120'000;
    while (blockCount(weights.size(), m_shift) > mostBlocks)
        ++m_shift;
    m_blockWeights.setZero(blockCount(weights.size(), m_shift)
                           + (2 * blockCount(weights.size(), m_shift + colorShift)));
    forEachPixel([&](int, int, float weight, qsizetype brightness, qsizetype color) {
        m_blockWeights[brightness] += weight;
        m_blockWeights[color] += weight;
        m_blockWeights[color + 1] += weight;
        m_pixelCount += weight;
    });
}

Eigen::VectorXf Samples::of(const QImage &picture) const
{
    const QImage floats = picture.convertToFormat(QImage::Format_RGBX32FPx4);
    if (floats.isNull())
        throw std::bad_alloc();
    const auto *pixels = reinterpret_cast<const float *>(floats.constBits());
    const qsizetype width = floats.width();
    Eigen::VectorXf sums = Eigen::VectorXf::Zero(m_blockWeights.size());
    // JPEG's Y, Cb and Cr, from ITU-R BT.601.
    forEachPixel([&](int x, int y, float weight, qsizetype brightness, qsizetype color) {
        const float *pixel = pixels + (4 * ((y * width) + x));
        const float luma = (0.299F * pixel[0]) + (0.587F * pixel[1]) + (0.114F * pixel[2]);
        sums[brightness] += weight * luma;
        sums[color] += weight * 0.564F * (pixel[2] - luma);
        sums[color + 1] += weight * 0.713F * (pixel[0] - luma);
    });
    return 255 * sums.array() / m_blockWeights.array().max(1e-6F);
}

Eigen::ArrayXf Samples::stepsIn(const Eigen::VectorXf &samples) const
{
    Eigen::ArrayXf steps = Eigen::ArrayXf::Zero(samples.size());
    const auto measure = [&](qsizetype first, int shift, qsizetype channels) {
        const qsizetype row = channels * blocksAlong(m_weights.width(), shift);
        const qsizetype end = first + (channels * blockCount(m_weights.size(), shift));
        for (qsizetype at = first; at < end; ++at) {
            for (const qsizetype other : {at - row, at - channels, at + channels, at + row}) {
                if (other >= first && other < end && m_blockWeights[other] > 0)
                    steps[at] = std::max(steps[at], std::abs(samples[other] - samples[at]));
            }
        }
    };
    measure(0, m_shift, 1);
    measure(blockCount(m_weights.size(), m_shift), m_shift + colorShift, 2);
    return steps;
}

Eigen::VectorXf Samples::weightsFor(const Eigen::VectorXf &reference, const QImage &drawn) const
{
    constexpr float doubtfulShare = 0.01F;
    const QImage bytes = drawn.convertToFormat(QImage::Format_RGBX8888);
    Eigen::ArrayXf weights = Eigen::ArrayXf::Zero(reference.size());
    forEachPixel([&](int x, int y, float weight, qsizetype brightness, qsizetype color) {
        const uchar *pixel = bytes.constScanLine(y) + (qsizetype(4) * x);
        const float darkest = std::min({pixel[0], pixel[1], pixel[2]});
        for (const qsizetype at : {brightness, color, color + 1})
            weights[at] += weight * std::clamp((darkest - 4) / 8, doubtfulShare, 1.0F);
    });
    weights = (stepsIn(of(drawn)) < 0.01F).select(weights.min(doubtfulShare * m_blockWeights.array()), weights);
    // The step at which a number is worth half: for colour, and for brightness.
    Eigen::ArrayXf halving = Eigen::ArrayXf::Constant(reference.size(), 16);
    halving.head(blockCount(m_weights.size(), m_shift)) = 40;
    return weights / (1 + (stepsIn(reference) / halving).square());
}

double Samples::meanDifference(const QImage &first, const QImage &second) const
{
    const QImage one = first.convertToFormat(QImage::Format_RGBX8888);
    const QImage other = second.convertToFormat(QImage::Format_RGBX8888);
    if (one.isNull() || other.isNull())
        throw std::bad_alloc();
    double sum = 0;
    forEachPixel([&](int x, int y, float weight, qsizetype, qsizetype) {
        for (int at = 4 * x; at < (4 * x) + 3; ++at)
            sum += double(weight) * std::abs(one.constScanLine(y)[at] - other.constScanLine(y)[at]);
    });
    return sum / (3 * m_pixelCount);
}

} // namespace glint::fitting
