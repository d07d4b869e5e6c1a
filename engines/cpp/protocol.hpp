// Protocol 1 for the C++ engines: the request loop and the playing of scripts.

#pragma once

#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

using Json = nlohmann::json;
using Suite = std::function<Json(const Json &)>;

// One API of one library.
struct Subject {
    std::string number;
    std::string form;
    std::map<std::string, Suite> suites;
    std::vector<std::string> can;
};

template <typename World> Json take_step(World &world, const Json &step) {
    for (const Json &operation : step.at("ops")) {
        world.apply(operation);
    }
    return world.step(step.at("dt"));
}

// Plays a script on a new world, which has `apply(operation)` and `step(dt)`.
template <typename World> Json play(const Json &script) {
    World world;
    Json answers = Json::array();
    for (const Json &step : script.at("steps")) {
        // cppcheck-suppress useStlAlgorithm ; the steps must be taken in order
        answers.push_back(take_step(world, step));
    }
    return answers;
}

// The same, for a world that also has `ray(cast)`.
template <typename World> Json play_with_rays(const Json &script) {
    World world;
    Json answers = Json::array();
    for (const Json &step : script.at("steps")) {
        Json answer = take_step(world, step);
        if (step.contains("rays")) {
            answer = {{"pairs", answer}, {"first", Json::array()}};
            for (const Json &cast : step["rays"]) {
                answer["first"].push_back(world.ray(cast));
            }
        }
        answers.push_back(answer);
    }
    return answers;
}

inline Json hello(const std::string &name, const Subject &subject) {
    Json reply = {{"protocol", 1}, {"name", name}, {"number", subject.number}, {"form", subject.form}};
    reply["can"] = subject.can;
    for (const auto &suite : subject.suites) {
        reply["suites"].push_back(suite.first);
    }
    return reply;
}

inline Json answer_all(const Suite &suite, const Json &cases) {
    Json answers = Json::array();
    for (const Json &test_case : cases) {
        try {
            answers.push_back(suite(test_case));
        } catch (const std::exception &error) {
            answers.push_back({{"error", error.what()}});
        }
    }
    return {{"answers", answers}};
}

// Answers requests for the named subject until the input ends. Returns the exit status.
inline int serve(const std::map<std::string, Subject> &subjects, const std::string &name) {
    if (subjects.count(name) == 0) {
        std::cerr << "name one of these subjects:\n";
        for (const auto &known : subjects) {
            std::cerr << "  " << known.first << '\n';
        }
        return 2;
    }
    const Subject &subject = subjects.at(name);
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        const Json request = Json::parse(line);
        const std::string op = request.at("op");
        Json reply = op == "hello" ? hello(name, subject) : answer_all(subject.suites.at(op), request.at("cases"));
        reply["seq"] = request.at("seq");
        std::cout << reply << std::endl;
    }
    return 0;
}
