// Its tokens, or else its lines without the blanks at their ends and the empty ones at its own.
std::vector<std::string> pieces(const std::string &text) {
    const std::string blanks = " \t\r\n\v\f";
    std::vector<std::string> found;
    for (size_t start = 0, end; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of(BY_LINES ? "\n" : blanks.c_str(), start), text.size());
        std::string piece = text.substr(start, end - start);
        piece.erase(piece.find_last_not_of(blanks) + 1);
        for (char &letter : piece) {
            if (IN_ANY_CASE && 'A' <= letter && letter <= 'Z') letter += 'a' - 'A';
        }
        if (BY_LINES || !piece.empty()) found.push_back(piece);
    }
    while (!found.empty() && found.back().empty()) found.pop_back();
    return found;
}

// The value of a decimal number, or else NaN.
double number(const std::string &token) {
    char *end = nullptr;
    const double value = strtod(token.c_str(), &end);
    const bool is_decimal = token.find_first_not_of("0123456789+-.eE") == std::string::npos && *end == '\0';
    return is_decimal && std::isfinite(value) ? value : NAN;
}

bool are_alike(const std::string &found, const std::string &wanted) {
    if (found == wanted) return true;
    if (!(TOLERANCE > 0)) return false;
    return std::fabs(number(found) - number(wanted)) <= TOLERANCE * std::max(1.0, std::fabs(number(wanted)));
}

// Where they first differ, or else nothing. It quotes no answer, as some judges show it to the contestant.
std::string difference(const std::string &output, const std::string &answer) {
    const std::vector<std::string> found = pieces(output), wanted = pieces(answer);
    size_t same = 0;
    while (same < found.size() && same < wanted.size() && are_alike(found[same], wanted[same])) same++;
    if (same == found.size() && same == wanted.size()) return "";
    return (BY_LINES ? "line " : "token ") + std::to_string(same + 1) + " differs";
}
