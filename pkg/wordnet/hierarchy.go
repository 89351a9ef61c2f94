package wordnet

import (
	"math"
	"slices"
)

// virtualRoot stands above every synset that has no hypernym.
const virtualRoot Synset = -1

// taxonomyDepth is the node count of the longest shortest chain to the root.
var taxonomyDepth = [...]float64{Noun: 20, Verb: 14}

type ancestor struct {
	synset Synset
	steps  int
}

// ancestors appends s and all above it, nearest first, to an empty buffer.
// Visiting each once also makes it safe on the cycle in Princeton's verbs.
func (db *DB) ancestors(found []ancestor, s Synset) []ancestor {
	found = append(found, ancestor{s, 0})
	for i := 0; i < len(found); i++ {
		if at := found[i]; at.synset != virtualRoot {
			db.eachParent(at.synset, func(parent Synset) {
				if find(found, parent) < 0 {
					found = append(found, ancestor{parent, at.steps + 1})
				}
			})
		}
	}
	return found
}

func find(ancestors []ancestor, s Synset) int {
	return slices.IndexFunc(ancestors, func(a ancestor) bool { return a.synset == s })
}

func (db *DB) eachParent(s Synset, visit func(Synset)) {
	top := true
	for _, p := range db.pointersOf(s) {
		if p.relation == Hypernym {
			visit(p.target)
			top = false
		}
	}
	if top {
		visit(virtualRoot)
	}
}

// eachMeetingPoint calls visit with each synset where a chain from a first meets
// one from b, and with the links from a up to it and down again to b.
func (db *DB) eachMeetingPoint(a, b Synset, visit func(s Synset, links int)) {
	var bufferA, bufferB, bufferShared [32]ancestor
	aboveA, aboveB, shared := db.ancestors(bufferA[:0], a), db.ancestors(bufferB[:0], b), bufferShared[:0]
	for _, x := range aboveA {
		if i := find(aboveB, x.synset); i >= 0 {
			shared = append(shared, ancestor{x.synset, x.steps + aboveB[i].steps})
		}
	}
	meetAt := func(s Synset) {
		if i := find(shared, s); i >= 0 {
			visit(s, shared[i].steps)
		}
	}
	meetAt(a)
	meetAt(b)
	for _, chains := range [...][]ancestor{aboveA, aboveB} {
		for _, below := range chains {
			if below.synset != virtualRoot && find(shared, below.synset) < 0 {
				db.eachParent(below.synset, meetAt)
			}
		}
	}
}

// depth counts the nodes on the shortest chain from s to the virtual root.
func (db *DB) depth(s Synset) int {
	var buffer [32]ancestor
	for _, a := range db.ancestors(buffer[:0], s) {
		if a.synset == virtualRoot {
			return a.steps + 1
		}
	}
	return 1
}

// links is the length of the shortest route between two synsets.
func (db *DB) links(a, b Synset) int {
	fewest := len(db.synsets)
	db.eachMeetingPoint(a, b, func(_ Synset, links int) { fewest = min(fewest, links) })
	return fewest
}

// path is 1 over the number of nodes on the shortest route.
func (db *DB) path(a, b Synset) float64 { return 1 / (float64(db.links(a, b)) + 1) }

// leacockChodorow (1998) is ln(2D / nodes), where D is the taxonomy's depth.
func (db *DB) leacockChodorow(a, b Synset) float64 {
	return math.Log(max(1, 2*taxonomyDepth[db.synsets[a].pos]*db.path(a, b)))
}

// wuPalmer (1994) is 2d / (2d + links), by way of the deepest meeting point,
// whose depth is d.
func (db *DB) wuPalmer(a, b Synset) (score float64) {
	deepest := 0
	db.eachMeetingPoint(a, b, func(s Synset, links int) {
		d := db.depth(s)
		if s != virtualRoot {
			// The shortest way to s may climb past it and come down again.
			links = db.links(a, s) + db.links(b, s)
		}
		if via := float64(2*d) / float64(2*d+links); d > deepest || d == deepest && via > score {
			deepest, score = d, via
		}
	})
	return score
}

// resnik (1995) is the greatest information content of a meeting point.
func (db *DB) resnik(a, b Synset) (score float64) {
	db.eachMeetingPoint(a, b, func(s Synset, _ int) {
		if s != virtualRoot {
			score = max(score, db.content[s])
		}
	})
	return score
}

// lin (1998) is 2·res / (IC(a) + IC(b)).
func (db *DB) lin(a, b Synset) float64 {
	if db.content[a] == 0 || db.content[b] == 0 {
		return 0
	}
	return 2 * db.resnik(a, b) / (db.content[a] + db.content[b])
}

// jiangConrath (1997) is 1 / (IC(a) + IC(b) − 2·res). No distance is taken to be
// less than that of a hundredth of one occurrence.
func (db *DB) jiangConrath(a, b Synset) float64 {
	if db.content[a] == 0 || db.content[b] == 0 {
		return 0
	}
	total := db.totalCount[db.synsets[a].pos]
	return 1 / max(db.content[a]+db.content[b]-2*db.resnik(a, b), -math.Log((total-0.01)/total))
}

// InformationContent returns −ln of the probability of meeting a noun or verb
// synset, or one below it, in the sense-tagged corpus. It is 0 if none was met.
func (db *DB) InformationContent(s Synset) float64 { return db.content[s] }

// measureContent adds counts up the hierarchy. As in WordNet::Similarity, a
// descendant that is reached by two routes counts twice.
func (db *DB) measureContent(counts []float64) {
	visited := make([]bool, len(db.synsets))
	var frequency func(s Synset) float64
	frequency = func(s Synset) float64 {
		if !visited[s] {
			visited[s] = true
			for _, p := range db.pointersOf(s) {
				if p.relation == Hyponym {
					counts[s] += frequency(p.target)
				}
			}
		}
		return counts[s]
	}
	for id, s := range db.synsets {
		count := frequency(Synset(id))
		if !slices.ContainsFunc(db.pointersOf(Synset(id)), func(p pointer) bool { return p.relation == Hypernym }) {
			db.totalCount[s.pos] += count
		}
	}
	db.content = make([]float64, len(db.synsets))
	for id, s := range db.synsets {
		if total := db.totalCount[s.pos]; s.pos <= Verb && counts[id] > 0 && counts[id] < total {
			db.content[id] = math.Log(total / counts[id])
		}
	}
}
