package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"strings"
)

// grade is what Open edX takes. Score is from 0 to 1, and Msg is HTML with one root.
type grade struct {
	Correct bool    `json:"correct"`
	Score   float64 `json:"score"`
	Msg     string  `json:"msg"`
}

// assessor calls a paraphrased server.
type assessor struct{ url, key string }

func (a assessor) assess(s submission) (grade, error) {
	body, _ := json.Marshal(map[string]string{"exercise": s.exercise, "answer": s.answer}) // strings always can be
	request, err := http.NewRequest(http.MethodPost, strings.TrimSuffix(a.url, "/")+"/v1/assess", bytes.NewReader(body))
	if err != nil {
		return grade{}, err
	}
	if a.key != "" {
		request.Header.Set("Authorization", "Bearer "+a.key)
	}
	response, err := (&http.Client{Timeout: callTimeout}).Do(request)
	if err != nil {
		return grade{}, err
	}
	defer response.Body.Close()
	var result struct {
		Verdict, Feedback, Code string
		Points                  float64
		MaxPoints               float64 `json:"max_points"`
	}
	err = json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes)).Decode(&result)
	switch status := response.StatusCode; {
	case status == http.StatusUnprocessableEntity || status == http.StatusRequestEntityTooLarge:
		return grade{}, fmt.Errorf("%w: the server says %s, for the exercise %.64q", errUngradable, result.Code, s.exercise)
	case status != http.StatusOK || err != nil || result.MaxPoints <= 0:
		return grade{}, fmt.Errorf("the server answered %s", response.Status)
	}
	return grade{
		result.Verdict == "correct",
		result.Points / result.MaxPoints,
		"<p>" + html.EscapeString(result.Feedback) + "</p>",
	}, nil
}
