// A contest as one web page that needs no other file.
#pragma once

#include "client/bot/match/results_folder.hpp"

namespace snakepit::client::bot::match {

// As base64 they make a page of about 20 MB, which can still be sent by mail.
constexpr std::size_t kReportReplayBytes = 14 * 1024 * 1024;

// It holds the replays of the first games, from the folder, for as long as they fit in `replay_bytes`.
std::string contest_report(const std::string& title, std::span<const contest::EntryStanding> standings,
                           std::span<const contest::PlayedGame> games, const ResultsFolder& folder,
                           std::size_t replay_bytes = kReportReplayBytes);

}  // namespace snakepit::client::bot::match
