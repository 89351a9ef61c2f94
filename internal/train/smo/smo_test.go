package smo_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
	"github.com/paraphrased/paraphrased/internal/ml/svm"
	"github.com/paraphrased/paraphrased/internal/train/smo"
)

func TestAgreesWithLIBSVM(t *testing.T) {
	trainer := testenv.Tool(t, "svm-train")
	random := rand.New(rand.NewPCG(1, 1))
	x, positive := [][]float64{{0, 0}}, []bool{true} // LIBSVM takes the first label as positive
	for range 200 {
		point := []float64{random.NormFloat64(), random.NormFloat64()}
		x, positive = append(x, point), append(positive, math.Hypot(point[0], point[1])+0.3*random.NormFloat64() < 1.2)
	}
	var data strings.Builder
	for i, point := range x {
		fmt.Fprintf(&data, "%d 1:%v 2:%v\n", map[bool]int{true: 1, false: -1}[positive[i]], point[0], point[1])
	}
	dataFile, modelFile := testenv.WriteFile(t, "data", data.String()), filepath.Join(t.TempDir(), "model")
	testenv.Must(exec.Command(trainer, "-c", "4", "-g", "0.5", "-e", "0.00001", dataFile, modelFile).Output())

	theirs := svm.Model{Gamma: 0.5}
	header, vectors, _ := strings.Cut(string(testenv.Must(os.ReadFile(modelFile))), "\nSV\n")
	_, rho, _ := strings.Cut(header, "rho ")
	theirs.Bias = -testenv.Must(strconv.ParseFloat(strings.Fields(rho)[0], 64))
	for line := range strings.Lines(vectors) {
		v := make([]float64, 3)
		testenv.Must(fmt.Sscanf(line, "%g 1:%g 2:%g", &v[0], &v[1], &v[2]))
		theirs.Vectors = append(theirs.Vectors, v)
	}
	ours := smo.Train(x, positive, 4, 0.5)
	for _, point := range x {
		if got, want := ours.Decision(point), theirs.Decision(point); math.Abs(got-want) > 0.005 {
			t.Errorf("the decision value at %v is %.4f, and LIBSVM's %.4f", point, got, want)
		}
	}
}

func TestPlattRecoversTheSigmoid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	decisions, positive := make([]float64, 20000), make([]bool, 20000)
	for i := range decisions {
		decisions[i] = random.NormFloat64()
		positive[i] = random.Float64() < ensemble.Sigmoid(2*decisions[i]-0.5)
	}
	if slope, intercept := smo.Platt(decisions, positive); math.Abs(slope-2) > 0.1 || math.Abs(intercept+0.5) > 0.1 {
		t.Errorf("slope %v and intercept %v, want 2 and -0.5", slope, intercept)
	}
}
