#pragma once

namespace glint {

/// While it lives, the console of Windows shows output as UTF-8. It exists only there.
class Utf8Console
{
public:
    Utf8Console();
    ~Utf8Console();
    Utf8Console(const Utf8Console &) = delete;
    Utf8Console &operator=(const Utf8Console &) = delete;

private:
    unsigned m_formerCodePage; ///< The console outlives the program. 0 if there is none.
};

} // namespace glint
