// Who gets a name, and by what proof.
#include <gtest/gtest.h>

#include "common/base/crypto.hpp"
#include "tests/server/simulation/raw_peer.hpp"
#include "tests/server/simulation/three_nodes.hpp"

namespace snakepit::server {
namespace {

const std::string kOwnersSecret = "the usual test secret";
const std::string kThiefsSecret = "a secret of the thief";

// What a host who has read the owner's digest from its own store can send.
pb::ServerMessage greet_with_digest(RawPeer peer, const std::string& name) {
  const std::string key = public_key_of(kThiefsSecret);
  const std::string nonce = peer.ask_for_challenge(name, key);
  pb::Hello hello;
  hello.set_name(name);
  hello.set_public_key(key);
  pb::Proof proof = prove_name(kThiefsSecret, nonce, name);
  proof.set_secret_mac(hmac(digest(kOwnersSecret), proof_transcript(nonce, hello, "")));
  return peer.answer_challenge(proof);
}

TEST(NameProof, KeepsANameForItsOwnerThroughARestart) {
  World world;
  EXPECT_EQ(RawPeer(world).greet_with_proof("Ann", kOwnersSecret).welcome().name(), "Ann");
  EXPECT_EQ(RawPeer(world).greet_with_proof("Bob", kOwnersSecret).welcome().name(), "Bob");
  world.shut_down();
  world.restart();
  EXPECT_EQ(RawPeer(world).greet_with_proof("ann", kOwnersSecret).welcome().name(), "Ann");
  EXPECT_EQ(RawPeer(world).greet_with_proof("bob", kOwnersSecret).welcome().name(), "Bob");
  for (const char* name : {"Ann", "Bob"}) {
    EXPECT_EQ(RawPeer(world).greet_with_proof(name, kThiefsSecret).error().code(), pb::ERROR_CODE_NAME_TAKEN);
    EXPECT_EQ(greet_with_digest(RawPeer(world), name).error().code(), pb::ERROR_CODE_NAME_TAKEN);
  }
}

TEST(NameProof, CanFollowTheHelloAtOnceIfTheChallengeWasAskedForEarly) {
  World world;
  RawPeer peer(world);
  peer.send_bytes(std::string_view("\x03\xf2\x01\x00", 4));  // As client/web/src/early.ts writes it.
  const std::string nonce = peer.await(pb::ServerMessage::kChallenge).challenge().nonce();
  peer.send([](auto& m) {
    m.mutable_hello()->set_version(kProtocolVersion);
    m.mutable_hello()->set_name("Ann");
    m.mutable_hello()->set_public_key(public_key_of(kOwnersSecret));
  });
  EXPECT_EQ(peer.answer_challenge(prove_name(kOwnersSecret, nonce, "Ann")).welcome().name(), "Ann");
}

TEST(NameProof, HasOneChallengeAConnection) {
  World world;
  RawPeer peer(world);
  for (int i = 0; i < 2; ++i) peer.send([](auto& m) { m.mutable_get_challenge(); });
  EXPECT_EQ(peer.await(pb::ServerMessage::kWelcome).error().code(), pb::ERROR_CODE_OUT_OF_ORDER);
}

TEST(NameProof, CannotBeReplacedByTheSecret) {
  World world;
  const pb::Error error = RawPeer(world).greet_with_secret("Ann", kOwnersSecret).error();
  EXPECT_EQ(error.code(), pb::ERROR_CODE_UPDATE_NEEDED);
  EXPECT_TRUE(error.closing() && error.message().starts_with("Upgrade"));
}

TEST(NameProof, IsOfNoUseOnAnotherConnection) {
  World world({.database = SNAKEPIT_SOURCE_DIR "/tests/server/store/format-1/snakepit.db"});
  const std::string name = "duel-player";
  const pb::Proof seen = prove_name(kOwnersSecret, std::string(kNonceBytes, 'n'), name);
  RawPeer replayer(world);
  replayer.ask_for_challenge(name, public_key_of(kOwnersSecret));
  EXPECT_EQ(replayer.answer_challenge(seen).error().code(), pb::ERROR_CODE_MALFORMED);

  // A live relay gets the owner to answer this server's nonce, and tries to register its own key with the
  // answer.
  RawPeer relay(world);
  const std::string nonce = relay.ask_for_challenge(name, public_key_of(kThiefsSecret));
  pb::Proof mixed = prove_name(kThiefsSecret, nonce, name);
  mixed.set_secret_mac(prove_name(kOwnersSecret, nonce, name).secret_mac());
  EXPECT_EQ(relay.answer_challenge(mixed).error().code(), pb::ERROR_CODE_NAME_TAKEN);
}

TEST(NameProof, ClaimsANameOfTheFirstReleaseAndRetiresItsDigest) {
  World world({.database = SNAKEPIT_SOURCE_DIR "/tests/server/store/format-1/snakepit.db"});
  EXPECT_EQ(RawPeer(world).greet_with_proof("duel-player", kThiefsSecret).error().code(),
            pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_TRUE(RawPeer(world).greet_with_proof("DUEL-player", kOwnersSecret).has_welcome());
  world.shut_down();
  world.restart();
  EXPECT_EQ(greet_with_digest(RawPeer(world), "duel-player").error().code(), pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_TRUE(RawPeer(world).greet_with_proof("duel-player", kOwnersSecret).has_welcome());
}

TEST(NameProof, MustComeInTimeWhateverElseIsSent) {
  World world;
  RawPeer peer(world);
  peer.ask_for_challenge("Ann", public_key_of(kOwnersSecret));
  for (int second = 0; second < 7; ++second) {
    peer.send([](auto& m) { m.mutable_ping(); });
    world.run_for(Seconds(1));
  }
  EXPECT_TRUE(peer.closed());
  EXPECT_EQ(peer.await(pb::ServerMessage::kPong).error().code(), pb::ERROR_CODE_TIMEOUT);
}

using NameProofInACluster = ThreeNodes;

TEST_F(NameProofInACluster, ClaimsANameOfTheFirstReleaseForEveryNode) {
  World& world = start();
  database().console().run(
      "INSERT INTO snakepit.players VALUES (1, 'Ann', 'ann', 0, 0); "
      "INSERT INTO snakepit.credentials VALUES (1, sha256('" +
      kOwnersSecret + "'), 0)");
  EXPECT_EQ(RawPeer(world, 0).greet_with_proof("ann", kOwnersSecret).welcome().name(), "Ann");
  EXPECT_EQ(greet_with_digest(RawPeer(world, 1), "Ann").error().code(), pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_TRUE(RawPeer(world, 1).greet_with_proof("Ann", kOwnersSecret).has_welcome());
  EXPECT_TRUE(RawPeer(world, 2).greet_with_proof("Ann", kOwnersSecret).has_welcome());
}

}  // namespace
}  // namespace snakepit::server
