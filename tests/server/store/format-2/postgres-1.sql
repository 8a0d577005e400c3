SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA snakepit;
CREATE FUNCTION snakepit.clock_us() RETURNS bigint
    LANGUAGE sql
    AS $$ SELECT (date_part('epoch', clock_timestamp()) * 1e6)::bigint $$;
CREATE FUNCTION snakepit.close_room(lease bigint, closed bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN
  IF EXISTS (SELECT FROM listings WHERE room = closed AND owner <> lease) THEN RETURN; END IF;
  DELETE FROM listings WHERE room = closed;
  DELETE FROM rooms WHERE id = closed;
  DELETE FROM reels WHERE room = closed;
END $$;
CREATE FUNCTION snakepit.cut_off(lease bigint) RETURNS void
    LANGUAGE sql
    AS $$
  SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
  WHERE datname = current_database() AND usename = session_user AND pid <> pg_backend_pid()
    AND application_name LIKE 'snakepit ' || lease || ' %' AND xact_start IS NOT NULL
$$;
CREATE FUNCTION snakepit.drop_ended_journals(most bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE lease bigint; dropped bigint; BEGIN
  FOR lease IN SELECT epoch FROM ended
               WHERE NOT EXISTS (SELECT FROM rooms WHERE rooms.epoch = ended.epoch AND set_aside IS NULL)
               FOR UPDATE SKIP LOCKED LOOP
    DELETE FROM journal WHERE ctid = ANY (ARRAY(SELECT ctid FROM journal WHERE epoch = lease LIMIT most));
    GET DIAGNOSTICS dropped = ROW_COUNT;
    most = most - dropped;
    EXIT WHEN most = 0;
    DELETE FROM orders WHERE epoch = lease;
    DELETE FROM ended WHERE epoch = lease;
  END LOOP;
END $$;
CREATE FUNCTION snakepit.end_lease(lease bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN
  DELETE FROM nodes WHERE epoch = lease;
  IF NOT FOUND THEN RETURN; END IF;
  DELETE FROM listings WHERE owner = lease AND NOT EXISTS (SELECT FROM rooms WHERE id = room);
  UPDATE listings SET owner = 0, adrift = true WHERE owner = lease;
  DELETE FROM orders WHERE epoch = lease;
  INSERT INTO ended VALUES (lease);
END $$;
CREATE FUNCTION snakepit.fence(lease bigint, number bigint, journal_row bytea) RETURNS bigint
    LANGUAGE plpgsql
    AS $$ BEGIN
  PERFORM hold(lease);
  INSERT INTO journal VALUES (number, nullif(journal_row, ''), lease) ON CONFLICT DO NOTHING;
  IF NOT FOUND THEN RAISE 'that commit has been made' USING ERRCODE = 'SP002'; END IF;
  RETURN clock_us();
END $$;
CREATE FUNCTION snakepit.hold(lease bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN
  PERFORM FROM nodes WHERE epoch = lease FOR KEY SHARE;
  IF NOT FOUND THEN RAISE 'the lease has ended' USING ERRCODE = 'SP001'; END IF;
END $$;
CREATE FUNCTION snakepit.quick_match(asker bigint, key bytea, seat bytea, watch boolean) RETURNS SETOF bigint
    LANGUAGE sql STABLE
    AS $$
  SELECT room FROM (
    SELECT room, live, true AS yours, players FROM listings
    WHERE NOT watch AND kept_for <> '' AND kept && ARRAY[encode(seat, 'escape')] AND quick_key = key AND key <> ''
      AND NOT locked AND owner <> asker
    UNION ALL
    SELECT best.* FROM (VALUES (true), (false)) AS sort (has_seat), LATERAL (
      SELECT room, live, false, players FROM listings
      WHERE (has_seat OR watch) AND wish = sha256(key) AND vacant = has_seat AND live AND NOT locked
        AND owner <> asker
      ORDER BY players DESC, room DESC LIMIT 1) AS best
    UNION ALL (
      SELECT room, live, false, players FROM listings
      WHERE watch AND key = '' AND shown AND NOT locked AND owner <> asker
      ORDER BY players DESC, room DESC LIMIT 1)
  ) AS candidates ORDER BY live DESC, yours DESC, players DESC, room DESC LIMIT 1
$$;
CREATE FUNCTION snakepit.reap(silent_since bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$ DECLARE lease bigint; BEGIN
  FOR lease IN SELECT epoch FROM nodes WHERE beat_us <= silent_since LOOP
    PERFORM cut_off(lease);
    PERFORM FROM nodes WHERE epoch = lease AND beat_us <= silent_since FOR UPDATE SKIP LOCKED;
    IF FOUND THEN PERFORM end_lease(lease); END IF;
  END LOOP;
END $$;
CREATE FUNCTION snakepit.renew(lease bigint, new_load bigint, is_leaving boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN
  UPDATE nodes SET beat_us = clock_us(), load = new_load, leaving = is_leaving WHERE epoch = lease;
  IF NOT FOUND THEN PERFORM hold(lease); END IF;
END $$;
CREATE FUNCTION snakepit.save_room(lease bigint, number bigint, saved bigint, state bytea) RETURNS void
    LANGUAGE plpgsql
    AS $$ DECLARE listing record; BEGIN
  SELECT owner, adrift INTO listing FROM listings WHERE room = saved;
  IF NOT FOUND THEN
    INSERT INTO listings (room, owner) VALUES (saved, lease);
  ELSIF listing.owner <> lease THEN
    RETURN;
  ELSIF listing.adrift THEN
    UPDATE listings SET adrift = false WHERE room = saved;
  END IF;
  INSERT INTO rooms VALUES (saved, number, clock_us() / 1000000, NULL, state, lease)
  ON CONFLICT (id) DO UPDATE SET journal_seq = number, set_aside = NULL, checkpoint = state, epoch = lease,
    saved_at = CASE WHEN rooms.epoch <> lease AND rooms.checkpoint = state THEN rooms.saved_at
                    ELSE excluded.saved_at END;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE snakepit.bans (
    kind bigint NOT NULL,
    subject_key bytea NOT NULL,
    subject bytea NOT NULL,
    banned_at bigint NOT NULL
);
CREATE TABLE snakepit.counted (
    room bigint NOT NULL,
    first_tick bigint NOT NULL,
    last_tick bigint NOT NULL,
    seat bigint NOT NULL,
    ended_at bigint NOT NULL
);
CREATE TABLE snakepit.ended (
    epoch bigint NOT NULL
);
CREATE TABLE snakepit.journal (
    seq bigint NOT NULL,
    entries bytea,
    epoch bigint DEFAULT 0 NOT NULL
)
WITH (toast_tuple_target='8160', vacuum_truncate='false', toast.vacuum_truncate='false');
ALTER TABLE ONLY snakepit.journal ALTER COLUMN entries SET STORAGE EXTERNAL;
CREATE TABLE snakepit.listings (
    room bigint NOT NULL,
    name_key bytea,
    owner bigint NOT NULL,
    adrift boolean DEFAULT false NOT NULL,
    name bytea DEFAULT '\x'::bytea NOT NULL,
    players bigint DEFAULT 0 NOT NULL,
    live boolean DEFAULT false NOT NULL,
    vacant boolean DEFAULT false NOT NULL,
    locked boolean DEFAULT false NOT NULL,
    shown boolean DEFAULT false NOT NULL,
    summary bytea DEFAULT '\x'::bytea NOT NULL,
    quick_key bytea DEFAULT '\x'::bytea NOT NULL,
    kept_for bytea DEFAULT '\x'::bytea NOT NULL,
    wish bytea GENERATED ALWAYS AS (
CASE
    WHEN (quick_key <> '\x'::bytea) THEN sha256(quick_key)
    ELSE NULL::bytea
END) STORED,
    kept text[] GENERATED ALWAYS AS (string_to_array(encode(kept_for, 'escape'::text), '
'::text)) STORED
)
WITH (fillfactor='70', vacuum_truncate='false');
CREATE TABLE snakepit.nodes (
    epoch bigint NOT NULL,
    id bytea NOT NULL,
    address bytea NOT NULL,
    holder bigint NOT NULL,
    beat_us bigint NOT NULL,
    load bigint DEFAULT 0 NOT NULL,
    leaving boolean DEFAULT false NOT NULL
)
WITH (fillfactor='10', vacuum_truncate='false');
ALTER TABLE snakepit.nodes ALTER COLUMN epoch ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME snakepit.nodes_epoch_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE snakepit.orders (
    id bigint NOT NULL,
    epoch bigint NOT NULL,
    body bytea NOT NULL
);
ALTER TABLE snakepit.orders ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME snakepit.orders_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE snakepit.players (
    name bytea NOT NULL,
    secret_digest bytea NOT NULL,
    claimed_at bigint NOT NULL,
    name_key bytea NOT NULL
);
CREATE TABLE snakepit.reels (
    room bigint NOT NULL,
    first_tick bigint NOT NULL,
    frames bytea NOT NULL
)
WITH (vacuum_truncate='false', toast.vacuum_truncate='false');
CREATE TABLE snakepit.replay_pieces (
    replay bigint NOT NULL,
    start bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE snakepit.replays (
    id bigint NOT NULL,
    room_key bytea NOT NULL,
    ended_at bigint NOT NULL,
    bytes bigint NOT NULL,
    info bytea NOT NULL
);
ALTER TABLE snakepit.replays ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME snakepit.replays_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE snakepit.rooms (
    id bigint NOT NULL,
    journal_seq bigint NOT NULL,
    saved_at bigint NOT NULL,
    set_aside bytea,
    checkpoint bytea NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70', vacuum_truncate='false');
CREATE TABLE snakepit.standings (
    mode bytea NOT NULL,
    bots bigint NOT NULL,
    player bytea NOT NULL,
    best bigint DEFAULT 0 NOT NULL,
    best_at bigint NOT NULL,
    replay bigint DEFAULT 0 NOT NULL,
    games bigint DEFAULT 0 NOT NULL,
    wins bigint DEFAULT 0 NOT NULL,
    rating double precision
)
WITH (fillfactor='80');
CREATE TABLE snakepit.store (
    version bigint NOT NULL,
    retained_at bigint NOT NULL
);
INSERT INTO snakepit.bans VALUES (4, '\x3230332e302e3131332e37', '\x3230332e302e3131332e37', 1798603658);
INSERT INTO snakepit.counted VALUES (6731673963153875413, 1, 32, 0, 1798603652);
INSERT INTO snakepit.listings VALUES (7787664311658594581, '\x646f726120616c6f6e65', 1, false, '\x446f726120616c6f6e65', 1, false, true, false, false, '\x0a0a446f726120616c6f6e651207636c61737369631804200c2801', '\x', '\x31446f7261', DEFAULT, DEFAULT);
INSERT INTO snakepit.nodes OVERRIDING SYSTEM VALUE VALUES (1, '\x6f6c64', '\x3132372e302e302e313a31', 2177203958511993770, 1798603659009192, 0, false);
INSERT INTO snakepit.players VALUES ('\x53657070', '\x65a1886064a74c9de0f842fa2da6834104788010696530c7fadd7700ee157ec1', 1798603645, '\x73657070');
INSERT INTO snakepit.players VALUES ('\x446f7261', '\xf804a02e5a533e67b325724d217fa7fe6e8e9852c1ddc4b7f772bb120bb9e3ff', 1798603647, '\x646f7261');
INSERT INTO snakepit.reels VALUES (7787664311658594581, 0, '\x3622340a0a446f726120616c6f6e6512120a07636c6173736963280c3896015800600218022a081204446f726118013204446f726138010d1a0b08011090e3edf404189601131211101e1814280c320210013a00420300d804280a26080132061002180348113a09100f180a20022a010f4a060819100918015a0208026d1576942d090a0708026db0b86efa090a0708036dff408fcb090a0708046d71c72b4b090a0708056dab759395090a0708066d13476acc090a0708076d3b92e947090a0708086d6fcae7bb090a0708096dce10cd0e090a07080a6db83ac5a2090a07080b6d6826aceb090a07080c6d27f8d0fe090a07080d6d20549a1b090a07080e6d64d00ff7090a07080f6d907d100f090a0708106d2babd1fa0f0a0d08113204100318036d2fdb236c0c0a0a08121a01006ddd31aa200c0a0a08131a01016d6b3738b80c0a0a08141a01016dbbb9c8ab0c0a0a08151a01016db5fcfdf50c0a0a08161a01016ddbcdbff20c0a0a08171a01016d15332af10c0a0a08181a01016ddedcbc200c0a0a08191a01016dd959d0170c0a0a081a1a01016d0cea9f7b0c0a0a081b1a01016d83d2c429220a20081c1a010122021001320810031804280a300a4a060819100218016d382db9a30c0a0a081d1a01006d6a19bab80c0a0a081e1a01006dfd9c4f823822360a0a446f726120616c6f6e6512120a07636c6173736963280c3896015800600218042a0a1204446f7261180128013204446f72613801071a05081f189601');
INSERT INTO snakepit.replay_pieces VALUES (1, 0, '\x534e414b455049542808011224120566697273741a07636c61737369632204446f7261280a38014020488487d2d906580031222f0a05666972737412120a07636c6173736963280c3896015800600218022a081204446f726118013204446f726138010d1a0b080110c8f0a3f204189601131211101e1814280c320210013a00420300d804280a26080132061002180348113a09100f180a20022a010f4a060813100918015a0208026db4e9a941090a0708026d3628088b090a0708036dcf94a3c4090a0708046d24a6342c090a0708056dc13887b6090a0708066d58def63c090a0708076d225bfcb1090a0708086df0de6aa0090a0708096d7b42c8e5090a07080a6d8e8047fc090a07080b6de84da353090a07080c6d36fe1990090a07080d6d6de4a2a3090a07080e6d8c4736a5090a07080f6d1f8ada97090a0708106d95be35d50f0a0d08113204100318036ddf3109da0c0a0a08121a01006d706654690c0a0a08131a01016df84763d30c0a0a08141a01016d45b14ace0c0a0a08151a01016d367e4e54220a2008161a010122021001320810031804280a300a4a060819100e18016d50c2aca40c0a0a08171a01006d1f9a3f7b0c0a0a08181a01006db19ded770c0a0a08191a01006d2bd5b7d10c0a0a081a1a01006d1c1aeda00c0a0a081b1a01006d070b87e30c0a0a081c1a01006dd7b183160c0a0a081d1a01006da62dace40c0a0a081e1a01006d2c7ff74f0c0a0a081f1a01006d68180d901e0a1c08201a01002a08100120262801380a32061004280a300a6d7bb27199');
INSERT INTO snakepit.replays VALUES (1, '\x6669727374', 1798603652, 575, '\x120566697273741a07636c61737369632204446f7261280a38014020488487d2d9065800');
INSERT INTO snakepit.rooms VALUES (7787664311658594581, 68, 1798603657, NULL, '\x080110011a0a446f726120616c6f6e652a120a07636c6173736963280c38960158006002310fb104c29bcd94f138014a400a361204446f72611a04446f726120012a20f570c19054e1fc6b8de02b319bf558f560c5065f5c47175e1bbd67291dcf4e1e3801400150011204446f7261280152570a37081e101e1814280c320210013a020802420300d8044a06081910021801520810031804280a300a5a091019180720012a013a6dfd9c4f821139a999c00ec1032e1a04100120012a0400001e1469fa973edc98adfe99', 1);
INSERT INTO snakepit.standings VALUES ('\x636c6173736963', 0, '\x446f7261', 10, 1798603652409006, 1, 1, 0, NULL);
INSERT INTO snakepit.store VALUES (1, 1798603644);
SELECT pg_catalog.setval('snakepit.nodes_epoch_seq', 1, true);
SELECT pg_catalog.setval('snakepit.orders_id_seq', 1, false);
SELECT pg_catalog.setval('snakepit.replays_id_seq', 1, true);
ALTER TABLE ONLY snakepit.bans
    ADD CONSTRAINT bans_pkey PRIMARY KEY (kind, subject_key);
ALTER TABLE ONLY snakepit.counted
    ADD CONSTRAINT counted_pkey PRIMARY KEY (room, first_tick, last_tick, seat);
ALTER TABLE ONLY snakepit.ended
    ADD CONSTRAINT ended_pkey PRIMARY KEY (epoch);
ALTER TABLE ONLY snakepit.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (epoch, seq);
ALTER TABLE ONLY snakepit.listings
    ADD CONSTRAINT listings_name_key_key UNIQUE (name_key);
ALTER TABLE ONLY snakepit.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (room);
ALTER TABLE ONLY snakepit.nodes
    ADD CONSTRAINT nodes_id_key UNIQUE (id);
ALTER TABLE ONLY snakepit.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (epoch);
ALTER TABLE ONLY snakepit.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (epoch, id);
ALTER TABLE ONLY snakepit.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (name_key);
ALTER TABLE ONLY snakepit.reels
    ADD CONSTRAINT reels_pkey PRIMARY KEY (room, first_tick);
ALTER TABLE ONLY snakepit.replay_pieces
    ADD CONSTRAINT replay_pieces_pkey PRIMARY KEY (replay, start);
ALTER TABLE ONLY snakepit.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);
ALTER TABLE ONLY snakepit.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY snakepit.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (mode, bots, player);
CREATE INDEX counted_ended_at_idx ON snakepit.counted USING btree (ended_at);
CREATE INDEX listings_kept_idx ON snakepit.listings USING gin (kept) WITH (fastupdate=off) WHERE (kept_for <> '\x'::bytea);
CREATE INDEX listings_owner_idx ON snakepit.listings USING btree (owner);
CREATE INDEX listings_owner_live_players_idx ON snakepit.listings USING btree (owner, live DESC, players DESC) WHERE adrift;
CREATE INDEX listings_players_name_idx ON snakepit.listings USING btree (players DESC, name) WHERE shown;
CREATE INDEX listings_wish_vacant_players_room_idx ON snakepit.listings USING btree (wish, vacant, players, room) WHERE (live AND (NOT locked) AND (wish IS NOT NULL));
CREATE INDEX replays_room_key_id_idx ON snakepit.replays USING btree (room_key, id);
CREATE INDEX rooms_epoch_idx ON snakepit.rooms USING btree (epoch) WHERE (set_aside IS NULL);
CREATE INDEX rooms_saved_at_idx ON snakepit.rooms USING btree (saved_at) WHERE (set_aside IS NOT NULL);
CREATE INDEX standings_mode_bots_best_best_at_player_idx ON snakepit.standings USING btree (mode, bots, best DESC, best_at, player);
