# For both platforms: docker buildx build --platform linux/amd64,linux/arm64 .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
ARG VERSION=devel
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/paraphrased/paraphrased/internal/base/version.stamped=$VERSION" \
    -o /out/server ./cmd/server

FROM scratch
COPY --from=build /out/server /server
COPY LICENSE NOTICE.md /licenses/
COPY pkg/wordnet/LICENSE /licenses/WordNet
USER 65532:65532
ENV PARAPHRASED_ADDR=:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["/server", "--healthcheck"]
ENTRYPOINT ["/server"]
