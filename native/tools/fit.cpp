// The two halves of fitting the ordering network. `fit.py` builds and runs this.
//
//   fit measure < problems > samples
//   fit train < samples > weights.inc

#define TRICKWISE_BUILD fitting

#include <string>
#include <utility>

#include "training.h"

int main(int argc, char** argv) {
    using namespace trickwise::fitting;
    const std::string command = argc == 2 ? argv[1] : "";
    if (command == "measure") {
        measure();
    } else if (command == "train") {
        std::vector<Lesson> lessons;
        for (Sample sample; read(sample);) lessons.push_back(describe(sample));
        train(std::move(lessons)).print();
    } else {
        std::fputs("usage: fit measure|train\n", stderr);
        return 2;
    }
}
