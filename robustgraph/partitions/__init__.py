"""Communities, in any of the forms that users hold them in."""

from robustgraph.partitions.forms import Communities, brief, kept, read_partition
from robustgraph.partitions.partition import Partition

__all__ = ["Communities", "Partition", "brief", "kept", "read_partition"]
