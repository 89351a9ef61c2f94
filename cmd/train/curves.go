package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/train/replay"
	"github.com/paraphrased/paraphrased/internal/train/shipped"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type curvesCommand struct{}

// curveSets have enough answers to each question for a class.
var curveSets = []shipped.RealSet{
	{Name: "MIND-CA", Folder: "mind-ca", Every: 4}, {Name: "SPRAG", Folder: "sprag", Every: 1},
	{Name: "DT-Grade", Folder: "dt-grade", Every: 1}, {Name: "Quill", Folder: "quill", Every: 7},
	{Name: "Powergrading", Folder: "powergrading", Every: 1},
}

// Run replays a teacher's marking of each set. It prints a table, and draws docs/marks.svg.
func (curvesCommand) Run(ctx context.Context, dirs *folders) error {
	const mostQuestions = 30
	p, err := pipeline.Load(pipeline.Config{Encoder: dirs.Encoder, DefaultProfileFile: dirs.defaultProfile()})
	if err != nil {
		return err
	}
	fmt.Println("| | questions | wrong, of all marks | sure, of the unread; of those, wrong | wrong; likely; at most | questions within |")
	curves := make([]replay.Curve, len(curveSets))
	for i, set := range curveSets {
		rows, err := set.Read(dirs.Data)
		classes := replay.Classes(rows)
		classes = classes[:min(len(classes), mostQuestions)]
		for _, class := range classes {
			curve, failed := replay.Question(ctx, p, class, pipeline.Options{})
			curves[i].Add(curve)
			err = cmp.Or(err, failed)
		}
		if err != nil {
			return err
		}
		at := curves[i][3]
		fmt.Printf("| %s | %d | %.1f%% | %.0f%%; %.1f%% | %d; %.0f; %d | %d |\n", set.Name, len(classes),
			percent(at.Wrong, curves[i][0].Unread), percent(at.Sure, at.Unread), percent(at.SureAndWrong, at.Sure),
			at.Wrong, at.Likely, at.AtMost, at.Held)
	}
	return files.Write(filepath.Join(dirs.Repo, "docs", "marks.svg"), []byte(draw(curves)))
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// draw returns a chart of the curves. One that starts above its top comes in from there.
func draw(curves []replay.Curve) string {
	const left, bottom, perRound, perPercent, top = 60.0, 330.0, 100.0, 8.0, 35
	var svg strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 385" width="600" font-family="sans-serif" font-size="13">`)
	add(`<rect width="600" height="385" fill="white"/><text x="20" y="25" font-weight="bold">Marks still wrong, of all marks</text>`)
	add(`<clipPath id="plot"><rect y="%g" width="600" height="385"/></clipPath>`, bottom-top*perPercent)
	for share := 0.0; share <= top; share += 5 {
		add(`<path d="M%[1]g %[2]gh500" stroke="#ddd"/><text x="52" y="%[2]g" dy="4" text-anchor="end">%[3]g%%</text>`,
			left, bottom-share*perPercent, share)
	}
	for round := range replay.Rounds + 1 {
		add(`<text x="%g" y="350" text-anchor="middle">%d%%</text>`, left+perRound*float64(round), 10*round)
	}
	add(`<text x="310" y="374" text-anchor="middle">Answers that the teacher has read, in the order of Review</text>`)
	for i, curve := range curves {
		colour, points := []string{"#cc79a7", "#d55e00", "#e69f00", "#0072b2", "#009e73"}[i], ""
		for round, p := range curve {
			points += fmt.Sprintf("%g,%.0f ", left+perRound*float64(round), bottom-percent(p.Wrong, curve[0].Unread)*perPercent)
		}
		add(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2.5" clip-path="url(#plot)"/>`, points, colour)
		add(`<text x="555" y="%d" text-anchor="end" fill="%s" font-weight="bold">%s</text>`, 74+20*i, colour, curveSets[i].Name)
	}
	add(`</svg>`)
	return svg.String()
}
