"""The pieces of HTML that results show themselves with in a notebook."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

# The frame grows and shrinks with its page, so that it needs no scroll bar.
FIT_TO_PAGE = (
    "const page = this.contentDocument.documentElement; "
    "new ResizeObserver(() => this.style.height = page.offsetHeight + 4 + 'px').observe(page)"
)


def picture(svg: bytes, description: str) -> str:
    """A picture that shrinks to fit the notebook."""
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width: 100%">'


def paragraphs(sentences: Iterable[str]) -> str:
    """Plain text as HTML."""
    return "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)


@dataclass(frozen=True)
class Page:
    """A page to step through in a notebook. `html` is the whole page, which needs no network."""

    title: str
    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{escape(self.title)}" srcdoc="{escape(self.html)}" '
            f'onload="{FIT_TO_PAGE}" style="width: 100%; height: 720px; border: 0"></iframe>'
        )
