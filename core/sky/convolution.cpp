#include "core/sky/convolution.h"

#include <QThread>

#include <bit>
#include <future>
#include <numbers>

// Between two rows of a panorama the lobe depends only on the difference in longitude. So each pair of rows is a
// circular convolution, which is a product of their Fourier transforms.

namespace glint {
namespace {

/// Four complex numbers side by side: a colour's channels, or the lobe in as many rows.
struct alignas(16) Complex4
{
    glm::vec4 re{0};
    glm::vec4 im{0};
};

using Signal = std::vector<Complex4>;

/// Cooley and Tukey's transform, in place.
class Fourier
{
public:
    explicit Fourier(size_t length) : m_reversed(length)
    {
        for (size_t i = 0; i < length / 2; ++i) {
            const double angle = -2 * std::numbers::pi * double(i) / double(length);
            m_roots.emplace_back(std::cos(angle), std::sin(angle));
        }
        for (size_t i = 1; i < length; ++i)
            m_reversed[i] = (m_reversed[i / 2] / 2) + (i % 2 * length / 2);
    }

    void transform(Signal &signal) const
    {
        const size_t length = signal.size();
        for (size_t i = 0; i < length; ++i) {
            if (i < m_reversed[i])
                std::swap(signal[i], signal[m_reversed[i]]);
        }
        for (size_t half = 1, stride = length / 2; half < length; half *= 2, stride /= 2) {
            for (size_t k = 0; k < half; ++k) {
                const glm::vec2 root = m_roots[k * stride];
                for (size_t i = k; i < length; i += 2 * half) {
                    const Complex4 even = signal[i];
                    const Complex4 odd = signal[i + half];
                    const Complex4 turned{(odd.re * root.x) - (odd.im * root.y),
                                          (odd.re * root.y) + (odd.im * root.x)};
                    signal[i] = {even.re + turned.re, even.im + turned.im};
                    signal[i + half] = {even.re - turned.re, even.im - turned.im};
                }
            }
        }
    }

private:
    std::vector<glm::vec2> m_roots;
    std::vector<size_t> m_reversed;
};

class Convolution
{
public:
    Convolution(const SampleGrid &grid, double alpha)
        : m_width(grid.radiance.width), m_height(grid.radiance.height), m_alpha(float(alpha)), m_fourier(m_width)
    {
        for (int y = 0; y < m_height; ++y) {
            Signal &row = m_spectra.emplace_back(m_width);
            const auto solidAngle = float(grid.solidAngles[y]);
            for (int x = 0; x < m_width; ++x) // the fourth channel sums the weights
                row[x].re = glm::vec4(grid.radiance.at(x, y), 1) * solidAngle;
            m_fourier.transform(row);
            row.resize((m_width / 2) + 1); // the rest mirrors these
        }
        for (int x = 0; x <= m_width / 2; ++x)
            m_haversines.push_back(haversine(2 * std::numbers::pi * x / m_width));
    }

    /// A row of the upper half, and its mirror image in the lower half, which has the same lobes.
    void fillRows(int y, Panorama &result) const
    {
        constexpr double reachInAlphas = 60; // the lobe's tail beyond it holds a thousandth of its light
        const int reach = int(std::min(reachInAlphas * m_alpha / std::numbers::pi, 0.5) * m_height) + 1;
        Signal upper(m_width);
        Signal lower(m_width);
        Signal lobes(m_width);
        for (int first = std::max(y - reach, 0) / 8 * 8; first < std::min(y + reach + 1, m_height); first += 8) {
            // A lobe is real and even, and so is its transform. The imaginary part can thus carry four more rows.
            writeLobes(y, first, lobes, &Complex4::re);
            writeLobes(y, first + 4, lobes, &Complex4::im);
            m_fourier.transform(lobes);
            addRows(upper, lobes, first, 1);
            addRows(lower, lobes, m_height - 1 - first, -1);
        }
        writeRow(upper, y, result);
        writeRow(lower, m_height - 1 - y, result);
    }

private:
    static float haversine(double angle) { return float(std::pow(std::sin(angle / 2), 2)); }

    /// The lobe around a texel of row `y`, along four rows from `first`.
    void writeLobes(int y, int first, Signal &lobes, glm::vec4 Complex4::*part) const
    {
        const auto fromZenith = [&](int row) { return std::numbers::pi * (row + 0.5) / m_height; };
        glm::vec4 between;
        glm::vec4 spread;
        for (int i = 0; i < 4; ++i) {
            between[i] = haversine(fromZenith(y) - fromZenith(first + i));
            spread[i] = float(std::sin(fromZenith(y)) * std::sin(fromZenith(first + i)));
        }
        const float alpha2 = m_alpha * m_alpha;
        for (int x = 0; x <= m_width / 2; ++x) {
            // The haversine of the angle to the light is the squared sine of that to the halfway vector.
            const glm::vec4 sine2 = between + (spread * m_haversines[x]);
            const glm::vec4 root = alpha2 / (alpha2 + (sine2 * (1 - alpha2)));
            const glm::vec4 weight = root * root * glm::max(1.0F - (2.0F * sine2), 0.0F);
            lobes[x].*part = weight;
            lobes[x == 0 ? 0 : m_width - x].*part = weight;
        }
    }

    void addRows(Signal &sum, const Signal &lobes, int first, int step) const
    {
        for (int i = 0; i < 4; ++i) {
            const Signal &one = m_spectra[first + (step * i)];
            const Signal &other = m_spectra[first + (step * (i + 4))];
            for (size_t m = 0; m < one.size(); ++m) {
                const float a = lobes[m].re[i];
                const float b = lobes[m].im[i];
                sum[m] = {sum[m].re + (one[m].re * a) + (other[m].re * b),
                          sum[m].im + (one[m].im * a) + (other[m].im * b)};
            }
        }
    }

    /// The inverse transform is the forward one of the conjugate.
    void writeRow(Signal &spectrum, int y, Panorama &result) const
    {
        for (int m = 1; m < m_width / 2; ++m) {
            spectrum[m_width - m] = spectrum[m];
            spectrum[m].im = -spectrum[m].im;
        }
        m_fourier.transform(spectrum);
        for (int x = 0; x < m_width; ++x)
            result.at(x, y) = glm::max(glm::vec3(spectrum[x].re) / spectrum[x].re.w, 0.0F);
    }

    int m_width;
    int m_height;
    float m_alpha;
    Fourier m_fourier;
    std::vector<Signal> m_spectra;
    std::vector<float> m_haversines; ///< Of each difference in longitude.
};

} // namespace

Panorama convolvedWithGgx(const SampleGrid &grid, double alpha)
{
    const Panorama &source = grid.radiance;
    Q_ASSERT(std::has_single_bit(unsigned(source.width)) && source.width == 2 * source.height
             && source.height >= 8);
    const Convolution convolution(grid, alpha);
    Panorama result{source.width, source.height};
    const int threads = std::clamp(QThread::idealThreadCount(), 1, 8);
    std::vector<std::future<void>> work;
    work.reserve(threads);
    for (int first = 0; first < threads; ++first) {
        work.push_back(std::async(std::launch::async | std::launch::deferred, [&, first] {
            for (int y = first; y < source.height / 2; y += threads)
                convolution.fillRows(y, result);
        }));
    }
    for (std::future<void> &part : work)
        part.get();
    return result;
}

} // namespace glint
