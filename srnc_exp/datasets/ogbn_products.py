"""ogbn-products: Amazon's products, linked where they are bought together."""

from pathlib import Path

from srnc_exp.datasets.ogb_folder import OgbSource, read_categories
from srnc_exp.task import Dataset


class OgbnProducts(OgbSource):
    name, split_by = "products", "sales_ranking"

    def parse(self, paths: list[Path]) -> Dataset:
        (root,) = paths
        categories = read_categories(root, "labelidx2productcategory")
        # OGB's list leaves one class without a name.
        return self.parse_graph(root, tuple(name or str(n) for n, name in enumerate(categories)))
