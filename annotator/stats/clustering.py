"""k-means on sequences of scores, with the number of clusters chosen by silhouette."""

from dataclasses import dataclass

import numpy as np

from annotator.stats.estimate import Floats, Ints

CLUSTER_COUNTS = range(3, 11)
SEQUENCES_PER_CLUSTER = 5
# The silhouette compares every pair, so a sample keeps the cost from growing with the square.
SILHOUETTE_SAMPLE = 1000


@dataclass(frozen=True, eq=False)
class Clusters:
    """Each sequence's cluster, from 0, and the mean silhouette of each number that was tried."""

    labels: Ints
    silhouettes: dict[int, float]


def cluster_sequences(sequences: Floats, random_seed: int) -> Clusters | None:
    """Cluster rows after standardising each column. None when too few rows differ.

    The result depends on the set of rows alone, not on their order.
    """
    from sklearn.cluster import KMeans
    from sklearn.metrics import pairwise_distances, silhouette_score
    from sklearn.preprocessing import scale
    from threadpoolctl import threadpool_limits

    distinct, row, counts = np.unique(sequences, axis=0, return_inverse=True, return_counts=True)
    most = min(len(distinct), len(sequences) // SEQUENCES_PER_CLUSTER)
    if most < CLUSTER_COUNTS.start:
        return None
    in_order = np.repeat(np.arange(len(distinct)), counts)
    points = scale(distinct[in_order])[np.cumsum(counts) - 1]
    generator = np.random.default_rng(random_seed)
    sample = generator.permutation(in_order)[:SILHOUETTE_SAMPLE]
    start = int(generator.integers(2**31))
    labels, silhouettes = {}, {}
    # Threads sum in varying order, and on arrays this small they cost more than they save.
    with threadpool_limits(1):
        distances = pairwise_distances(points[sample])
        for count in range(CLUSTER_COUNTS.start, min(CLUSTER_COUNTS.stop, most + 1)):
            model = KMeans(count, n_init=10, random_state=start)
            labels[count] = model.fit_predict(points, sample_weight=counts)
            sampled = labels[count][sample]
            if len(set(sampled)) > 1:
                silhouettes[count] = float(
                    silhouette_score(distances, sampled, metric="precomputed")
                )
    if not silhouettes:
        return None
    best = max(silhouettes, key=silhouettes.__getitem__)
    return Clusters(labels[best][row].astype(np.int64), silhouettes)
