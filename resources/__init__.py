"""Files that ship with the product: curve families, the icon and the report template."""
