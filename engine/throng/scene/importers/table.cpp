// A table with a point in each row, as spreadsheets save it.
#include <throng/scene/importers/importer.hpp>

#include <throng/scene/importers/members.hpp>

#include <map>

namespace throng::detail {
namespace {

constexpr std::size_t most_table_cells = 5'000'000;
/// The separator is chosen by so much of the text.
constexpr std::size_t table_sample_bytes = 20'000;

struct TableCell {
    std::string text;
    std::uint32_t offset = 0;
};
using TableRow = std::vector<TableCell>;

/// Without empty rows, or empty cells at a row's end. A run of spaces is one separator.
std::vector<TableRow> table_rows(std::string_view text, std::size_t at, char separator, const Location& file) {
    std::vector<TableRow> rows(1);
    for (std::size_t cells = 0; at < text.size(); ++at) {
        if (++cells > most_table_cells) {
            throw InputError(file, "a table may have at most " + std::to_string(most_table_cells) + " cells");
        }
        at = std::min(text.find_first_not_of(' ', at), text.size());
        TableCell cell{"", static_cast<std::uint32_t>(at)};
        const bool has_quotes = text.substr(at).starts_with('"');
        for (bool quoted = false; at < text.size() && (quoted || (text[at] != separator && text[at] != '\n')); ++at) {
            if (has_quotes && text[at] == '"' && !(quoted && text.substr(at + 1).starts_with('"'))) {
                quoted = !quoted;
            } else {
                cell.text += text[at];
                at += has_quotes && text[at] == '"' ? 1 : 0;
            }
        }
        cell.text = std::string(trimmed(cell.text));
        TableRow& row = rows.back();
        row.push_back(std::move(cell));
        if (at + 1 >= text.size() || text[at] == '\n') {
            while (!row.empty() && row.back().text.empty()) {
                row.pop_back();
            }
            rows.resize(rows.size() + (row.empty() ? 0 : 1));
        }
    }
    rows.pop_back();
    return rows;
}

/// Without the spaces or apostrophes between its thousands, and with a plain minus.
std::string without_spacing(std::string text) {
    if (text.starts_with("\xE2\x88\x92")) {
        text.replace(0, 3, "-");
    }
    for (const std::string_view gap : {" ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99", "\xA0"}) {
        for (std::size_t at = 0; (at = text.find(gap, at)) < 40;) {
            const std::size_t digits = std::min(text.find_first_not_of("0123456789", at + gap.size()), text.size());
            if (digits - at - gap.size() == 3) {
                text.erase(at, gap.size());
            } else {
                ++at;
            }
        }
    }
    return text;
}

/// Nothing unless it is a number with this decimal mark, and the other only between thousands.
std::optional<double> number_with(char decimal, const std::string& written) {
    std::string text = without_spacing(written);
    const char thousands = decimal == '.' ? ',' : '.';
    const std::size_t first = text.find_first_not_of("+-");
    const std::size_t end = std::min(text.find(decimal), text.size());
    if (const std::size_t mark = text.find(thousands); mark != std::string::npos) {
        if (mark == first || mark > first + 3 || text[first] == '0' || text.rfind(thousands) > end ||
            (end - mark) % 4 != 0) {
            return std::nullopt;
        }
        for (std::size_t at = mark; at < end; ++at) {
            if ((text[at] == thousands) != ((at - mark) % 4 == 0)) {
                return std::nullopt;
            }
        }
        std::erase(text, thousands);
    }
    std::replace(text.begin(), text.end(), ',', '.');
    return parse_number(text);
}

bool is_numeric(const TableCell& cell) {
    return number_with('.', cell.text) || number_with(',', cell.text);
}

bool has_number(const TableRow& row) {
    return std::any_of(row.begin(), row.end(), is_numeric);
}

/// A point whose first cell is a spreadsheet's error, such as #N/A, is no remark.
bool is_remark_row(const TableRow& row) {
    const std::string& first = row.front().text;
    const bool is_error = first.size() > 1 && (first[1] == '#' || (first[1] >= 'A' && first[1] <= 'Z'));
    return first.starts_with('#') && !(is_error && has_number(row));
}

bool is_point_row(const TableRow& row) {
    return !is_remark_row(row) && std::count_if(row.begin(), row.end(), is_numeric) >= 2;
}

struct TableForm {
    std::size_t start = 0; ///< After Excel's line "sep=;".
    char separator = 0;    ///< 0 if none gives a row of numbers.
};

TableForm form_of(const DrawingFile& file) {
    const std::string_view text = file.document()->text;
    const std::size_t quote = text.starts_with('"') ? 1 : 0;
    if (text.size() > 5 && folded(text.substr(quote, 3)) == "sep" && text[quote + 3] == '=') {
        return {std::min(text.find('\n'), text.size()), text[quote + 4]};
    }
    TableForm form;
    std::ptrdiff_t most = 0;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        const std::vector<TableRow> rows =
            table_rows(text.substr(0, table_sample_bytes), 0, separator, file.location());
        if (const std::ptrdiff_t count = std::count_if(rows.begin(), rows.end(), is_point_row); count > most) {
            most = count;
            form.separator = separator;
        }
    }
    return form;
}

class TableReader {
public:
    TableReader(DrawingFile& file, Pen& pen) : document_(file.document()), form_(form_of(file)) {
        pen.drawing.smoothing = Smoothing::rounded;
        std::vector<TableRow> rows = table_rows(document_->text, form_.start, form_.separator, file.location());
        const auto first = std::find_if(rows.begin(), rows.end(), is_point_row);
        if (first == rows.end()) {
            return;
        }
        const auto header =
            std::find_if(rows.begin(), first, [&](const TableRow& row) { return x_column(row) && y_column(row); });
        const bool has_header = header != first;
        if (!has_header && first != rows.begin() && count_filled(*(first - 1)) == count_filled(*first)) {
            refuse_header(*(first - 1));
        }
        TableRow names = has_header ? *header : TableRow();
        if (form_.separator == ' ' && has_header && names.front().text == "#") {
            names.erase(names.begin());
        }
        // Titles and units are passed over, but not a point that lacks a number.
        const auto is_data = [&](const TableRow& row) { return has_number(row) && !is_remark_row(row); };
        const bool titles_split = !has_header && form_.separator == ' ';
        rows.erase(rows.begin(), std::find_if(has_header     ? header + 1
                                              : titles_split ? first
                                                             : rows.begin(),
                                              first, is_data));
        std::erase_if(rows, is_remark_row);
        has_header ? take_columns(names, rows) : guess_columns(rows);
        std::erase_if(rows, [&](const TableRow& row) { // a note, or the header of another page
            const std::string x = cell_of(row, x_).text;
            return (x.empty() && cell_of(row, y_).text.empty()) || (has_header && x == names[*x_].text);
        });
        choose_decimal_mark(rows);
        draw(rows, pen);
    }

private:
    using Column = std::optional<std::size_t>;

    static std::ptrdiff_t count_filled(const TableRow& row) {
        return std::count_if(row.begin(), row.end(), [](const TableCell& cell) { return !cell.text.empty(); });
    }

    static TableCell cell_of(const TableRow& row, Column column) {
        return column && *column < row.size() ? row[*column] : TableCell{"", row.back().offset};
    }

    [[noreturn]] void refuse(const TableCell& cell, const std::string& cause) const {
        throw InputError({document_, cell.offset}, cause);
    }

    [[noreturn]] void refuse_header(const TableRow& header) const {
        std::vector<std::string_view> names;
        for (const TableCell& cell : header) {
            names.push_back(cell.text);
        }
        refuse(header.front(),
               "the columns are " + listed(names) + "; call one of them x and one y, and perhaps one width");
    }

    /// The one that is called just so, or else the only one that has such a word in its name, as "pos x (px)" has.
    static Column column_called(const TableRow& header, std::initializer_list<std::string_view> words,
                                bool loosely = true) {
        std::vector<std::size_t> loose;
        for (std::size_t column = 0; column < header.size(); ++column) {
            const std::string& name = header[column].text;
            if (std::any_of(words.begin(), words.end(), [&](auto word) { return same_word(word, name); })) {
                return column;
            }
            if (loosely && has_word(name, words)) {
                loose.push_back(column);
            }
        }
        return loose.size() == 1 ? Column(loose.front()) : std::nullopt;
    }

    static Column x_column(const TableRow& header) {
        const Column x = column_called(header, {"x"});
        return x ? x : column_called(header, {"col", "column"}, false);
    }

    static Column y_column(const TableRow& header) {
        const Column y = column_called(header, {"y"});
        return y || column_called(header, {"x"}) ? y : column_called(header, {"row"}, false);
    }

    void take_columns(const TableRow& header, const std::vector<TableRow>& rows) {
        x_ = x_column(header);
        y_ = y_column(header);
        if (x_ == y_) {
            refuse_header(header);
        }
        width_ = column_called(header, {"width"});
        order_ = column_called(header, {"order", "sequence", "seq", "step"}, false);
        route_ = column_called(header, {"path", "route", "road", "lane", "pathid", "routeid", "pathname", "routename"},
                               false);
        if (const Column name = column_called(header, {"name"}, false); !route_ && name && rows.size() > 1) {
            const std::string second = cell_of(rows[1], name).text; // unless it is each point's own
            route_ = !second.empty() && second == cell_of(rows[0], name).text ? name : std::nullopt;
        }
        for (const TableRow& row : rows) {
            if (row.size() > header.size() && is_numeric(row[header.size()])) {
                refuse(row[header.size()], "this row has more numbers than there are columns; put a number that has a "
                                           "comma in quotes, or name the column");
            }
        }
    }

    /// They are x, y and width, unless the numbers speak against that.
    void guess_columns(const std::vector<TableRow>& rows) {
        const TableRow& first = rows.front();
        const auto margin = static_cast<std::size_t>(
            std::find_if(first.begin(), first.end(), [](auto& cell) { return !cell.text.empty(); }) - first.begin());
        x_ = margin;
        y_ = margin + 1;
        width_ = margin + 2;
        const double start = parse_number(first[margin].text).value_or(-1);
        bool counts_rows = first.size() > *width_ && (start == 0 || start == 1);
        const std::string remedy =
            ", and no header says what they are; add a first row that names them, such as x,y,width";
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const TableRow& row = rows[index];
            counts_rows = counts_rows && parse_number(cell_of(row, x_).text) == start + static_cast<double>(index);
            if (row.size() > margin + 3 || parse_number(cell_of(row, width_).text).value_or(1) <= 0 ||
                (index == 0 &&
                 !std::all_of(row.begin() + static_cast<std::ptrdiff_t>(margin), row.end(), is_numeric))) {
                refuse(row.front(),
                       "these " + std::to_string(row.size() - margin) + " cells are not x, y and a width" + remedy);
            }
        }
        if (counts_rows) {
            refuse(first.front(), "the first of these three columns may be x or may count the rows" + remedy);
        }
    }

    /// A number such as 1,234 is read as the others of the table are, or else as is usual with its separator.
    void choose_decimal_mark(const std::vector<TableRow>& rows) {
        bool points = false;
        bool commas = false;
        for (const TableRow& row : rows) {
            for (const Column column : {x_, y_, width_}) {
                const std::string text = cell_of(row, column).text;
                const bool by_point = number_with('.', text).has_value();
                const bool by_comma = number_with(',', text).has_value();
                points = points || (by_point && !by_comma);
                commas = commas || (by_comma && !by_point);
            }
        }
        decimal_ = points == commas ? '\0' : points ? '.' : ',';
    }

    double number_at(const TableRow& row, Column column, const std::string& what) const {
        const TableCell cell = cell_of(row, column);
        const std::optional<double> by_point = number_with('.', cell.text);
        const std::optional<double> by_comma = number_with(',', cell.text);
        if (!by_point && !by_comma) {
            refuse(cell, what + " must be a number, " +
                             (cell.text.empty() ? "and is missing" : "not " + in_quotes(cell.text)));
        }
        if (!by_point || !by_comma || *by_point == *by_comma) {
            return by_point ? *by_point : *by_comma;
        }
        const char usual = form_.separator == ';' ? ',' : '.';
        if (decimal_ == 0 && cell.text.find(usual) == std::string::npos) {
            refuse(cell, in_quotes(cell.text) + " may be " + number_text(*by_point) + " or " + number_text(*by_comma) +
                             "; save the table without separators of thousands, or with another count of decimals");
        }
        return (decimal_ != 0 ? decimal_ : usual) == '.' ? *by_point : *by_comma;
    }

    void draw(const std::vector<TableRow>& rows, Pen& pen) const {
        std::vector<std::string> names;
        std::map<std::string, std::multimap<double, const TableRow*>> routes;
        std::string name;
        for (const TableRow& row : rows) {
            name = cell_of(row, route_).text.empty() ? name : cell_of(row, route_).text; // as under a merged cell
            if (!routes.contains(folded(name))) {
                names.push_back(name);
            }
            routes[folded(name)].emplace(order_ ? number_at(row, order_, "the order") : 0, &row);
        }
        for (const std::string& each : names) {
            pen.begin({.label = each, .location = {document_, routes[folded(each)].begin()->second->front().offset}});
            for (const auto& [order, row] : routes[folded(each)]) {
                const TableCell wide = cell_of(*row, width_);
                const Vec2d at{number_at(*row, x_, "x"), number_at(*row, y_, "y")};
                try {
                    pen.add(at, wide.text.empty() ? std::nullopt : std::optional(number_at(*row, width_, "the width")));
                } catch (const Flaw& flaw) {
                    refuse(row->front(), flaw.what());
                }
            }
            pen.lift_or_close();
        }
    }

    std::shared_ptr<const Document> document_;
    TableForm form_;
    Column x_;
    Column y_;
    Column width_;
    Column order_;
    Column route_;
    char decimal_ = 0; ///< 0 if the table's numbers do not tell.
};

bool is_table(DrawingFile& file) {
    std::string_view text = trimmed(file.document()->text);
    while (text.starts_with('#') || text.starts_with("//")) {
        text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
    }
    return text.substr(0, 1).find_first_of("<{[/") != 0 && text.find('\0') == std::string_view::npos &&
           form_of(file).separator != 0;
}

} // namespace

const Importer table_importer{
    .name = "a table of x and y (CSV)",
    .recognises = is_table,
    .read = [](DrawingFile& file, Pen& pen) { const TableReader reader(file, pen); },
    .no_route = "there is no route in this table: it needs two rows or more, each with an x and a y",
};

} // namespace throng::detail
