package kernel

import "golang.org/x/sys/cpu"

func assembly() (sets []*Set) {
	neon := reference
	neon.Name, neon.int8Tile, neon.floatTile = "neon", int8TileNEON, floatTileNEON
	if cpu.ARM64.HasASIMDDP {
		dot := neon
		dot.Name, dot.int8Tile = "neon-dot", int8TileDot
		sets = append(sets, &dot)
	}
	return append(sets, &neon)
}

func int8TileDot(t *int8Tile)
func int8TileNEON(t *int8Tile)
func floatTileNEON(t *floatTile)
