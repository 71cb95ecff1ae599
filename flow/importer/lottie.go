package importer

import (
	"caskfilm/flow/imported"
	flowlottie "caskfilm/flow/lottie"
	"caskfilm/media/lottie"
)

func readLottie(request imported.Request) (*imported.Tree, error) {
	file, err := lottie.Open(request.Path)
	if err != nil {
		return nil, err
	}
	return flowlottie.Convert(file, request.Fonts)
}
