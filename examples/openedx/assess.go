package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// result is the part of the server's assessment that makes a grade.
type result struct {
	Feedback  string
	Uncertain bool
	Points    float64
	MaxPoints float64 `json:"max_points"`
	// Code names an error.
	Code string
}

// assessor calls a paraphrased server.
type assessor struct{ url, key string }

func (a assessor) assess(s submission) (result, error) {
	body, _ := json.Marshal(map[string]string{"exercise": s.exercise, "answer": s.answer}) // strings always can be
	request, err := http.NewRequest(http.MethodPost, strings.TrimSuffix(a.url, "/")+"/v1/assess", bytes.NewReader(body))
	if err != nil {
		return result{}, err
	}
	if a.key != "" {
		request.Header.Set("Authorization", "Bearer "+a.key)
	}
	response, err := (&http.Client{Timeout: callTimeout}).Do(request)
	if err != nil {
		return result{}, err
	}
	defer response.Body.Close()
	var r result
	err = json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes)).Decode(&r)
	switch status := response.StatusCode; {
	case status == http.StatusUnprocessableEntity || status == http.StatusRequestEntityTooLarge:
		return result{}, fmt.Errorf("%w: the server says %s, for the exercise %.64q", errUngradable, r.Code, s.exercise)
	case status != http.StatusOK || err != nil || r.MaxPoints <= 0:
		return result{}, fmt.Errorf("the server answered %s", response.Status)
	}
	return r, nil
}
