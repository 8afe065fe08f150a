import re
from itertools import combinations
from random import Random
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from questions.drawing.graphs.layout import PHONE_WIDTH, Sizes, best_layout
from questions.format.problem import Problem
from questions.markup import FIGURE_PREFIX, render_markdown
from tests.support.templates import drawn, template

NETWORK = '[(["$x_1$", "$x_2$"], ["$h_1$", "$h_2$", "$h_3$"], Matrix([[1, -2], [3, a / 2], [5, 6]]))]'
TREE = '[("$x < <<a / 2>>$?", ["l", "r"], ["yes", "no"]), "Alone"], labels={"l": "Spam", "r": "Spam"}'


def picture(arguments, shown="net"):
    source = template(
        f'net = graph("Alt.", {arguments})\nk = integer(a)', f"<<{shown}>>\n\n## k\nWhat?", a="[7]"
    )
    image = BeautifulSoup(render_markdown(drawn(source).prompt), "html.parser").img
    return image["alt"], unquote(image["src"].removeprefix(FIGURE_PREFIX))


def test_a_matrix_of_weights_has_a_row_for_each_unit_that_is_fed():
    alt, svg = picture(f'{NETWORK}, direction="right"')
    assert alt == (
        "Alt. x_1 to h_1: 1. x_1 to h_2: 3. x_1 to h_3: 5. x_2 to h_1: −2. x_2 to h_2: 3.5. x_2 to h_3: 6."
    )
    assert int(ElementTree.fromstring(svg).get("width")) <= PHONE_WIDTH
    assert set(re.findall(r'href="#(\w+)"', svg)) == set(re.findall(r'id="(\w+)"', svg)) != set()


def test_the_alt_text_tells_like_nodes_apart():
    alt, _ = picture(TREE)
    assert alt == "Alt. x < 3.5? to Spam (node 2): yes. x < 3.5? to Spam (node 3): no. Alone has no edge."


def test_highlighting_moves_nothing_and_leaves_the_original_plain():
    alt, lit = picture(NETWORK, 'net.highlight("$h_1$", ("$x_2$", "$h_1$"))')
    plain_alt, plain = picture(NETWORK, '(net.highlight("$h_1$"), net)[1]')
    assert "−2 (highlighted)" in alt
    assert "highlighted" not in plain_alt
    assert lit != plain
    assert re.findall(r"translate\(.*?\)", lit) == re.findall(r"translate\(.*?\)", plain)


def test_a_part_can_be_a_label():
    assert "B: 7 (highlighted)" in picture('[("A", "B")]', 'net.highlight(labels={("A", "B"): k})')[0]


@pytest.mark.parametrize(
    ("arguments", "shown", "cause"),
    [
        ("[]", "net", "1 to 40 nodes"),
        ('[("A",)]', "net", "an edge is"),
        ('[(["A", "B"], ["C", "D", "E"], [[1, 2, 3], [4, 5, 6]])]', "net", "3 rows of 2"),
        ('[("A", "B")], direction="up"', "net", "direction is"),
        ('[("A", "B")]', 'net.highlight(("B", "A"))', "no node or edge"),
        (r'[("A", r"$\frak{$")]', "net", "Bad LaTeX"),
        ('[("A", list(range(20)))]', "net", "too wide for a phone"),
        ('[(list("abcdef"), list("ghijkl"), "a long label")]', "net", "too crowded"),
        ('["雨"]', "net", "the maths font lacks"),
    ],
)
def test_a_graph_that_cannot_be_drawn_says_why(arguments, shown, cause):
    with pytest.raises(Problem, match=cause):
        picture(arguments, shown)


@pytest.mark.parametrize("seed", range(30))
def test_any_small_graph_keeps_its_nodes_and_labels_apart(seed):
    random = Random(seed)
    edges = tuple({(random.randrange(6), random.randrange(6)) for _ in range(7)})
    nodes = tuple(complex(random.choice([34, 70]), 34) for _ in range(6))
    layout = best_layout(Sizes(nodes, edges, (24 + 17j,) * len(edges), random.choice(["down", "right"])))
    assert not any(one.overlaps(other) for one, other in combinations(layout.nodes, 2))
    for edge, ((start, end), line) in enumerate(zip(edges, layout.lines, strict=True)):
        for node, point in (start, line[0]), (end, line[-1]):
            box = layout.nodes[node]
            assert box.overlaps(box._replace(centre=point, size=1 + 1j))
        cores = {other: label._replace(size=label.size / 2) for other, label in layout.labels.items()}
        assert [other for other, core in cores.items() if core.is_crossed_by(line)] == [edge]
