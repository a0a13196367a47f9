"""Draws docs/images/speed.svg from the table of peers in docs/performance.md. Run it from the project's root."""
from pathlib import Path

WIDTH, LEFT, LONGEST, PAIR, BAR = 720, 190, 430, 62, 20


def peers():
    section = Path("docs/performance.md").read_text(encoding="utf-8").split("## Beside other libraries")[1]
    table = next(block for block in section.split("\n\n") if block.startswith("|"))
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines()[2:]]


def number(cell):
    return float(cell.replace(",", ""))


def bar(top, name, cell, scale, colour):
    length = number(cell) * scale
    return (f'<text x="{LEFT - 8}" y="{top + 15}" text-anchor="end">{name}</text>'
            f'<rect x="{LEFT}" y="{top}" width="{length:.1f}" height="{BAR}" fill="{colour}"/>'
            f'<text x="{LEFT + length + 6:.1f}" y="{top + 15}">{cell}</text>')


def main():
    rows = peers()
    scale = LONGEST / max(number(row[2]) for row in rows)
    height = 52 + PAIR * len(rows)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" '
             'font-size="14" fill="#222">',
             '<rect width="100%" height="100%" fill="#fff"/>',
             '<text x="16" y="28" font-weight="bold">Nanoseconds a creep a step, on one thread</text>']
    for index, (name, creeps, theirs, ours, *_) in enumerate(rows):
        top = 48 + PAIR * index
        lines += [bar(top, f"{name}, {creeps}", theirs, scale, "#9aa0ab"),
                  bar(top + BAR + 3, "Throng", ours, scale, "#d9482b")]
    Path("docs/images/speed.svg").write_text("\n".join([*lines, "</svg>\n"]), encoding="utf-8")


if __name__ == "__main__":
    main()
