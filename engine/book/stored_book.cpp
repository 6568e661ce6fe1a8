#include "engine/book/stored_book.hpp"

#include <algorithm>

namespace fairylab {
namespace {

/// A SAX handler for the JSON library, which fixes the names of its methods.
class BookEvents {
public:
    explicit BookEvents(StoredBook& book) : book_(book) {}

    bool null() { return add(Json()); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(Json::number_integer_t value) { return add(value); }
    bool number_unsigned(Json::number_unsigned_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    static bool binary(const Json::binary_t& /*value*/) { return false; }
    bool string(const std::string& text) {
        if (level_ != kInRow || book_.moves.back().width > 0) return add(text);
        book_.moves.back().text = text;
        book_.moves.back().width = 1;
        return true;
    }
    bool key(const std::string& name) {
        key_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return level_ > 0 ? misshapen() : open(Json::object()); }
    bool end_object() { return end_array(); }

    bool start_array(std::size_t /*size*/) {
        if (level_ == 0 && (open_.size() != 1 || key_ != "positions")) return open(Json::array());
        if (level_ == kInRow) return misshapen();
        if (++level_ == kInPosition) book_.starts.push_back(book_.moves.size());
        if (level_ == kInRow) book_.moves.emplace_back();
        return true;
    }
    bool end_array() {
        if (level_ > 0) {
            --level_;
        } else {
            open_.pop_back();
        }
        return true;
    }
    static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                            const Json::exception& /*error*/) {
        return false;
    }

private:
    static constexpr int kInPosition = 2;
    static constexpr int kInRow = 3;
    static constexpr std::size_t kDeepestHead = 8;

    bool misshapen() {
        book_.fault = fmt::format("position {}: expected a list of rows, each a move and its figures",
                                  std::max<std::size_t>(book_.size(), 1) - 1);
        return false;
    }

    Json& next_place() {
        if (open_.empty()) return book_.head;
        return open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_];
    }

    bool open(Json container) {
        open_.push_back(&(next_place() = std::move(container)));
        return open_.size() <= kDeepestHead;
    }

    bool add(Json value) {
        if (level_ == 0) {
            next_place() = std::move(value);
            return true;
        }
        if (level_ != kInRow) return misshapen();
        StoredMove& row = book_.moves.back();
        if (row.width == 0 || row.width > row.figures.size()) return misshapen();
        row.figures[row.width++ - 1] = std::move(value);
        return true;
    }

    StoredBook& book_;
    std::vector<Json*> open_;
    std::string key_;
    int level_ = 0;  ///< how many lists are open within "positions"
};

}  // namespace

StoredBook parse_stored_book(std::string_view text) {
    StoredBook book;
    book.moves.reserve(std::min<std::size_t>(std::ranges::count(text, '['), text.size() / 12));
    BookEvents events(book);
    if (Json::sax_parse(text, &events)) return book;
    // The usual parser describes a syntax error, and lets a newer format be reported before its rows are.
    book.head = parse_json(text);
    if (book.fault.empty()) book.fault = "it is nested too deeply";
    return book;
}

}  // namespace fairylab
