// Command ours is paraphrased's side of bench/compare.py. Each line of its input
// is a list of pairs, which it scores on every core that it may use. An argument
// names the encoder's folder.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/heap"
	"github.com/paraphrased/paraphrased/internal/base/parallel"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	folders := slices.Concat(os.Args[1:], []string{"", ""})    // the encoder's, and the large one's
	loaded := heap.Loading(folders[0] != "", folders[1] != "") // as the server does
	p, err := pipeline.Load(pipeline.Config{CacheBytes: -1, Encoder: folders[0], LargeEncoder: folders[1], LargeReads: "all"})
	loaded()
	if err != nil {
		return err
	}
	fmt.Println("ready")
	for input := json.NewDecoder(os.Stdin); input.More(); {
		var pairs [][2]string
		if err := input.Decode(&pairs); err != nil {
			return err
		}
		start := time.Now()
		scores, err := parallel.Try(len(pairs), func(i int) (float64, error) {
			result, err := p.Score(context.Background(), pairs[i][0], pairs[i][1], pipeline.Options{})
			if err != nil {
				return 0, err
			}
			return result.Score, nil
		})
		if err != nil {
			return err
		}
		result := map[string]any{"seconds": time.Since(start).Seconds(), "scores": scores}
		if result["megabytes"], err = peakMegabytes(); err != nil {
			return err
		}
		if err := json.NewEncoder(os.Stdout).Encode(result); err != nil {
			return err
		}
	}
	return nil
}

func peakMegabytes() (float64, error) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0, err
	}
	var kibibytes float64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6, err
}
