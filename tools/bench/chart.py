"""Ratios as a bar chart in SVG."""

from collections.abc import Mapping

COLOURS = ["#0072b2", "#009e73", "#d55e00"]
WIDTH, LEFT, LONGEST, ROW = 640, 150, 420, 24


def bars(title: str, groups: Mapping[str, Mapping[str, float]]) -> str:
    """A dashed line marks the peer, at 1."""
    scale = LONGEST / max(ratio for group in groups.values() for ratio in group.values())
    parts, y = [f'<text x="16" y="28" font-weight="bold">{title}</text>'], 2 * ROW
    for (name, group), colour in zip(groups.items(), COLOURS, strict=True):
        parts.append(f'<text x="16" y="{y + 14}" font-weight="bold" fill="{colour}">{name}</text>')
        for label, ratio in group.items():
            parts += [
                f'<text x="{LEFT - 8}" y="{y + 14}" text-anchor="end">{label}</text>',
                f'<rect x="{LEFT}" y="{y}" width="{ratio * scale:.0f}" height="18" fill="{colour}"/>',
                f'<text x="{LEFT + ratio * scale + 6:.0f}" y="{y + 14}">{ratio:.1f}×</text>',
            ]
            y += ROW
        y += ROW // 2
    peer = f"{LEFT + scale:.0f}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + ROW}" font-family="sans-serif">',
            '<rect width="100%" height="100%" fill="white"/><g font-size="14">',
            *parts,
            f'<path d="M{peer} {2 * ROW - 6}V{y - 6}" stroke="black" stroke-dasharray="3"/>',
            f'<text x="{peer}" y="{y + 10}" text-anchor="middle">1×</text></g></svg>\n',
        ]
    )
