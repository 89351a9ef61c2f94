// Command tutor takes a student through a folder of exercises. It is a loop over one call.
//
//	go run ./examples/tutor examples/course
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// tries is how many turns a student has for one exercise.
const tries = 6

func main() {
	encoder := flag.String("encoder", "auto", "auto, hub, the encoder's folder, or none to go by words alone")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("name a folder of exercises, such as examples/course")
	}
	p, err := pipeline.Load(pipeline.Config{ExerciseDir: flag.Arg(0), Encoder: *encoder})
	if err != nil {
		log.Fatal(err)
	}
	for _, warning := range p.Warnings() {
		log.Print(warning)
	}
	student := bufio.NewScanner(os.Stdin)
	for _, info := range p.Exercises() {
		if err := teach(context.Background(), p, info.Name, student); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
	}
}

func teach(ctx context.Context, p *pipeline.Pipeline, name string, student *bufio.Scanner) error {
	exercise, err := p.Exercise(name)
	if err != nil {
		return err
	}
	grader, err := p.Prepare(ctx, exercise, pipeline.Options{})
	if err != nil {
		return err
	}
	fmt.Println(exercise.Question)
	var history, prompts []string
	for len(history) < tries {
		if !student.Scan() {
			return cmp.Or(student.Err(), io.EOF)
		}
		a, err := grader.AssessDialogue(ctx, student.Text(), history, prompts)
		if errors.Is(err, pipeline.ErrTooLong) {
			fmt.Println("That is too long. Can you say it more briefly?")
			continue
		} else if err != nil {
			return err
		}
		fmt.Printf("[%v of %v] %s\n", a.Points, a.MaxPoints, a.Feedback)
		if a.Verdict == pipeline.Correct && !a.Uncertain {
			return nil
		}
		history, prompts = append(history, student.Text()), append(prompts, a.Feedback)
	}
	fmt.Println("Let's leave that one for your teacher.")
	return nil
}
