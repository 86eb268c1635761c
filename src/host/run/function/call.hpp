// Calls a solution that is a function. mod.rs has the protocol. This stands before the solution, whose macros could
// change it, and includes little, as the solution may use any name that it has not included itself.
#include <cstdio>
#include <string>
#include <type_traits>
#include <vector>

namespace gridsmith {

// The arguments, as gridsmith writes them: JSON with no blanks between its tokens.
static const char *rest;

inline void skip_gaps() {
    while (*rest == ' ' || *rest == ',' || *rest == '\n' || *rest == '\r') rest++;
}

inline void take(std::string &text) {
    skip_gaps();
    for (rest++; *rest && *rest != '"'; rest++) text += *rest == '\\' ? *++rest : *rest;
    if (*rest) rest++;
}

inline void take(char &letter) {
    std::string text;
    take(text);
    letter = text[0];
}

inline void take(bool &truth) {
    skip_gaps();
    truth = *rest == 't' || *rest == '1';
    while (*rest && *rest != ',' && *rest != ']' && *rest != '\n') rest++;
}

template <class Number> void take(Number &number) {
    skip_gaps();
    bool is_negative = *rest == '-';
    long long value = 0;
    for (rest += is_negative; *rest >= '0' && *rest <= '9'; rest++) value = 10 * value + (*rest - '0');
    number = static_cast<Number>(is_negative ? -value : value);
}

template <class Item> void take(std::vector<Item> &items) {
    skip_gaps();
    const char *last = rest++;
    // Each round must move on, even where the solution has another type than the argument.
    for (skip_gaps(); *rest && *rest != ']' && rest != last; skip_gaps()) {
        last = rest;
        Item item{};
        take(item);
        items.push_back(std::move(item));
    }
    if (*rest) rest++;
    // A sanitizer then sees each stray index.
    items.shrink_to_fit();
}

template <class Value> Value taken() {
    Value value{};
    take(value);
    return value;
}

inline void put(const std::string &text, std::string &json) {
    json += '"';
    for (char letter : text) json += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    json += '"';
}

inline void put(char letter, std::string &json) { put(std::string{letter}, json); }
inline void put(bool truth, std::string &json) { json += truth ? "true" : "false"; }

inline void put(double number, std::string &json) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.15g", number);
    json += digits;
}

template <class Number> void put(const Number &number, std::string &json) { json += std::to_string(number); }

template <class Item> void put(const std::vector<Item> &items, std::string &json) {
    json += '[';
    for (std::size_t index = 0; index < items.size(); index++) {
        if (index > 0) json += ',';
        put(static_cast<const Item &>(items[index]), json);
    }
    json += ']';
}

// A function that returns nothing has changed its first list.
inline void put_first_list(std::string &json) { json += "null"; }
template <class Item, class... Others> void put_first_list(std::string &json, std::vector<Item> &items, Others &...) {
    put(items, json);
}
template <class Other, class... Others> void put_first_list(std::string &json, Other &, Others &...others) {
    put_first_list(json, others...);
}

// One call. It is a class, as only braces take their arguments from left to right.
template <class Result> struct Call {
    template <class Function, class... Values> Call(std::string &json, Function function, Values &&...values) {
        put(function(values...), json);
    }
};
template <> struct Call<void> {
    template <class Function, class... Values> Call(std::string &json, Function function, Values &&...values) {
        function(values...);
        put_first_list(json, values...);
    }
};

template <class Result, class... Parameters, class Function> void serve_calls(Function function) {
    std::string input;
    static char block[1 << 16];
    while (std::size_t length = std::fread(block, 1, sizeof block, stdin)) input.append(block, length);
    rest = input.c_str();
    const char *last = nullptr;
    for (skip_gaps(); *rest && rest != last; skip_gaps()) {
        last = rest;
        std::string json = "\n\x1e" "gridsmith-result ";
        Call<Result>{json, function, taken<typename std::decay<Parameters>::type>()...};
        std::puts(json.c_str());
        std::fflush(stdout);
    }
}

// Calls a method on a new object, as the sites do.
template <class Result, class Owner, class Method> struct OnNewObject {
    Method method;
    template <class... Values> typename std::decay<Result>::type operator()(Values &...values) {
        struct Holder {
            Owner *owner;
            ~Holder() { delete owner; }
        } holder{new Owner()};
        return (holder.owner->*method)(values...);
    }
};

template <class Result, class... Parameters> void serve(Result (*function)(Parameters...)) {
    serve_calls<Result, Parameters...>(function);
}
template <class Result, class Owner, class... Parameters> void serve(Result (Owner::*method)(Parameters...)) {
    serve_calls<Result, Parameters...>(OnNewObject<Result, Owner, decltype(method)>{method});
}
template <class Result, class Owner, class... Parameters> void serve(Result (Owner::*method)(Parameters...) const) {
    serve_calls<Result, Parameters...>(OnNewObject<Result, Owner, decltype(method)>{method});
}

}  // namespace gridsmith
