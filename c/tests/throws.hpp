// An assertion for the C++ tests.

#ifndef THROWS_HPP
#define THROWS_HPP

#include <gaussfill.hpp>
#include <string_view>

/// Whether the call throws this status, with a message that has this text.
template <class Call>
static bool throws(gaussfill_status status, std::string_view text, Call call) {
    try {
        call();
    } catch (const gaussfill::error &error) {
        return error.status() == status && std::string_view(error.what()).find(text) != text.npos;
    }
    return false;
}

#endif
