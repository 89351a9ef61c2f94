package kernel

import "golang.org/x/sys/cpu"

func assembly() (sets []*Set) {
	const unsigned = 0x80808080
	wide := Set{"avx512", unsigned, 16, true, int8TileAVX512, floatTileAVX512, quantizeAVX512, addNormAVX512, geluAVX512, softmaxAVX512}
	if x := &cpu.X86; x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL {
		if x.HasAVX512VNNI {
			vnni := wide
			vnni.Name, vnni.strip, vnni.addsIn16Bits, vnni.int8Tile = "avx512-vnni", PanelColumns, false, int8TileVNNI
			sets = append(sets, &vnni)
		}
		sets = append(sets, &wide)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, &Set{"avx2", unsigned, 8, true, int8TileAVX2, floatTileAVX2, quantizeAVX2, addNormAVX2, geluAVX2, softmaxAVX2})
	}
	return sets
}

func int8TileVNNI(t *int8Tile)

func int8TileAVX512(t *int8Tile)
func floatTileAVX512(t *floatTile)
func quantizeAVX512(dst []int8, src []float32, flip uint32) (scale float32)
func addNormAVX512(x, residual, gain, bias []float32, epsilon float32)
func geluAVX512(x []float32)
func softmaxAVX512(x []float32)

func int8TileAVX2(t *int8Tile)
func floatTileAVX2(t *floatTile)
func quantizeAVX2(dst []int8, src []float32, flip uint32) (scale float32)
func addNormAVX2(x, residual, gain, bias []float32, epsilon float32)
func geluAVX2(x []float32)
func softmaxAVX2(x []float32)
