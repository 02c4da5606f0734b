#pragma once

#include <windows.h>
#include <wrl/client.h>

#include <bit>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

using Microsoft::WRL::ComPtr;

/// Calls `serve` with the tab-separated words of each line of standard input, and prints its answer as a line.
template<class Serve>
void serveLines(const Serve &serve)
{
    for (std::string line; std::getline(std::cin, line);) {
        std::vector<std::string> words;
        std::istringstream stream(line);
        for (std::string word; std::getline(stream, word, '\t');)
            words.push_back(word);
        std::cout << serve(words) << '\n' << std::flush;
    }
}

inline std::filesystem::path pathOf(const std::string &utf8)
{
    return std::u8string(utf8.begin(), utf8.end());
}

inline std::string readAll(const std::string &path)
{
    std::ifstream file(pathOf(path), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline void writeAll(const std::string &path, const void *bytes, size_t size)
{
    std::ofstream(pathOf(path), std::ios::binary).write(static_cast<const char *>(bytes), std::streamsize(size));
}
