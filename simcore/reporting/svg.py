"""matplotlib's SVG at about a third of its size, so that a report of many plots stays small."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

NAMESPACE = "http://www.w3.org/2000/svg"
_PLACES = ("d", "x", "y", "transform")


def svg_address(svg: bytes, edit_text: Callable[[str], str] = str) -> str:
    """The image as a data address, safe between an attribute's double quotes."""
    root, styles = fromstring(svg), dict[str, int]()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text = edit_text(element.text) if element.text and element.text.strip() else None
        element.tail = None
        element.attrib = {key.rpartition("}")[2]: " ".join(each.split()) for key, each in element.items()}
        for key in _PLACES:
            if key in element.attrib and "scale" not in element.attrib[key]:
                element.set(key, _rounded(element.attrib[key]))
        clip = element.attrib.pop("clip-path", "")
        style = ";".join(filter(None, (element.attrib.pop("style", ""), clip and f"clip-path:{clip}")))
        if style:
            element.set("class", f"s{styles.setdefault(style, len(styles))}")
    root[:] = list(_ungrouped(root))
    SubElement(root, "style").text = "".join(f".s{index}{{{style}}}" for style, index in styles.items())
    root.set("xmlns", NAMESPACE)
    text = re.sub(
        r"<[^>]+>", lambda tag: tag[0].replace('"', "'").replace(" />", "/>"), tostring(root, "unicode")
    )
    return "data:image/svg+xml," + quote(text, safe=" '<>=/:;,(){}")


def _rounded(numbers: str) -> str:
    tenths = re.sub(r"-?\d+\.\d+(?![\de])", lambda found: f"{round(float(found[0]), 1):g}", numbers)
    return re.sub(r" ?\b([MLCQz])\b ?", r"\1", tenths)


def _ungrouped(parent: Element) -> Iterator[Element]:
    """The children, without the groups that only give a name."""
    for child in parent:
        child[:] = list(_ungrouped(child))
        if child.tag == "g" and child.attrib.keys() <= {"id"}:
            yield from child
        else:
            yield child
