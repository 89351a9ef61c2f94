package server_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type object = map[string]any

func asJSON(value any) string { return string(testenv.Must(json.Marshal(value))) }

// serving returns a server, with the default settings unless change alters them, that has one exercise named x.
func serving(t *testing.T, exercise object, change func(*server.Config)) *harness {
	path := testenv.WriteFile(t, "x.json", asJSON(exercise))
	s := newServer(t, change)
	s.Swap(testenv.Must(pipeline.Load(pipeline.Config{ExerciseDir: filepath.Dir(path)})))
	return s
}

// secretExercise returns an exercise, the words that only its teacher's texts have, and answers that come near
// those texts without using the words.
func secretExercise(random *rand.Rand) (exercise object, secrets, answers []string) {
	secrets = strings.Fields("walrus magnesium glacier trombone saffron pelican basalt harpoon orchid lantern tundra")
	random.Shuffle(len(secrets), func(i, j int) { secrets[i], secrets[j] = secrets[j], secrets[i] })
	secrets = append(secrets[:7], fmt.Sprint(70001+random.IntN(9000)))
	texts := []string{
		"The %[1]s heats the %[2]s.", "A %[3]s warms it.", "It weighs %[8]s kg.", "The %[4]s cools the water.",
		"my %[5]s heats the %[2]s", "the %[6]s is not a %[7]s",
	}
	fill := func(text string, words []string) string {
		return regexp.MustCompile(`%\[(\d)]s`).ReplaceAllStringFunc(text, func(s string) string { return words[s[2]-'1'] })
	}
	exercise = object{
		"question": "What happens?", "require": 1 + random.IntN(2),
		"references": []object{
			{"id": "a", "text": fill(texts[0], secrets), "wordings": []string{fill(texts[1], secrets)}},
			{"id": "b", "text": fill(texts[2], secrets), "match": []string{"meaning", "unit", "exact"}[random.IntN(3)]},
			{"id": "m", "text": fill(texts[3], secrets), "kind": "misconception"},
		},
		"examples": []object{
			{"answer": fill(texts[4], secrets), "label": "incorrect"}, {"answer": fill(texts[5], secrets), "label": "correct"},
		},
	}
	answers = []string{"", "idk", "What happens?", "<p>it</p>"}
	for range 5 {
		guesses := make([]string, len(secrets))
		for i, secret := range secrets {
			misspelt := secret[:2] + secret[3:4] + secret[2:3] + secret[4:] + secret[len(secret)-1:]
			guesses[i] = []string{misspelt, "stone", "12", "not cat", ""}[random.IntN(5)]
			if strings.Contains(guesses[i], secret) {
				guesses[i] = "7"
			}
		}
		for _, text := range texts {
			answers = append(answers, fill(text, guesses))
		}
	}
	return exercise, secrets, answers
}

// everyReply sends some answers to the exercise x, through every route and with every option.
func (s *harness) everyReply(answers []string) string {
	var replies strings.Builder
	send := func(path string, fields, more object) {
		body := object{"exercise": "x"}
		for _, part := range []object{fields, more} {
			for name, value := range part {
				body[name] = value
			}
		}
		r := s.post(path, asJSON(body))
		fmt.Fprintln(&replies, r.Header(), r.Body)
	}
	var batch []object
	for i, answer := range answers {
		batch = append(batch, object{"answer": answer}, object{"answer": answer, "history": []string{answers[i/2]}})
	}
	for _, options := range []object{{}, {"format": "html"}, {"explain": true}, {"llm": "always"}, {"encoder": true}} {
		send("/v1/assess/batch", object{"answers": batch[:48]}, options)
		send("/v1/assess/batch", object{"answers": batch[48:]}, options)
		send("/v1/assess", object{"answer": ""}, options)
		send("/v1/check", nil, options)
	}
	for path, item := range spec().Paths.Map() {
		if item.Get != nil && strings.HasPrefix(path, "/v1/") || path == "/metrics" {
			fmt.Fprintln(&replies, s.call(http.MethodGet, path, "").Body)
		}
	}
	return replies.String()
}

func TestNoReplyHasAHiddenExercisesOwnWords(t *testing.T) {
	dir := t.TempDir()
	p := testenv.Must(pipeline.Load(pipeline.Config{ExerciseDir: dir}))
	for seed := range uint64(6) {
		exercise, secrets, answers := secretExercise(rand.New(rand.NewPCG(seed, 1)))
		if err := os.WriteFile(filepath.Join(dir, "x.json"), []byte(asJSON(exercise)), 0o600); err != nil {
			t.Fatal(err)
		}
		secret := regexp.MustCompile(`(?i)[^.\w](` + strings.Join(secrets, "|") + `)\b`)
		hidden, shown := newServer(t, nil), newServer(t, func(c *server.Config) { c.ShowReferences = true })
		hidden.Swap(testenv.Must(p.Reload()))
		shown.Swap(testenv.Must(p.Reload()))
		if found := secret.FindString(hidden.everyReply(answers)); found != "" {
			t.Errorf("with seed %d, a reply has %q", seed, found)
		}
		if !secret.MatchString(shown.everyReply(answers)) {
			t.Errorf("with seed %d, these requests would not find a key that is shown", seed)
		}
	}
}

func TestAGuessAtAHiddenKeyCannotBeTestedOffline(t *testing.T) {
	withKey := func(text string) object {
		return object{"question": "What is it?", "references": []object{{"id": "a", "text": text}}}
	}
	const request = `{"exercise": "x", "answer": "the stone is red"}`
	digest := regexp.MustCompile(`"exercise":"(\w+)"`)
	var replies, digests [2]string
	for i, key := range []string{"Whales sing loudly.", "A tall tree grew by the old mill."} {
		hidden := serving(t, withKey(key), nil)
		replies[i] = hidden.post("/v1/assess", request).Body.String()
		digests[i] = digest.FindStringSubmatch(replies[i])[1]
		hidden.call(http.MethodGet, "/v1/exercises", "").want(t, 200, digests[i])
		// This is what a student gets who guesses the file rightly, and runs a server of their own.
		own := serving(t, withKey(key), func(c *server.Config) { c.ShowReferences = true }).post("/v1/assess", request)
		if strings.Contains(own.Body.String(), digests[i]) {
			t.Errorf("the digest %s can be made from the file", digests[i])
		}
	}
	if digests[0] == digests[1] || digest.ReplaceAllString(replies[0], "") != digest.ReplaceAllString(replies[1], "") {
		t.Errorf("only the digest may tell two keys apart, and it must:\n%s\n%s", replies[0], replies[1])
	}
}
