BEGIN TRANSACTION;
CREATE TABLE "account_emailaddress" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "verified" bool NOT NULL, "primary" bool NOT NULL, "user_id" bigint NOT NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED, "email" varchar(254) NOT NULL);
CREATE TABLE "account_emailconfirmation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "created" datetime NOT NULL, "sent" datetime NULL, "key" varchar(64) NOT NULL UNIQUE, "email_address_id" integer NOT NULL REFERENCES "account_emailaddress" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL, "name" varchar(255) NOT NULL);
INSERT INTO "auth_permission" VALUES(1,1,'add_heartbeat','Can add heartbeat');
INSERT INTO "auth_permission" VALUES(2,1,'change_heartbeat','Can change heartbeat');
INSERT INTO "auth_permission" VALUES(3,1,'delete_heartbeat','Can delete heartbeat');
INSERT INTO "auth_permission" VALUES(4,1,'view_heartbeat','Can view heartbeat');
INSERT INTO "auth_permission" VALUES(5,2,'add_analysis','Can add analysis');
INSERT INTO "auth_permission" VALUES(6,2,'change_analysis','Can change analysis');
INSERT INTO "auth_permission" VALUES(7,2,'delete_analysis','Can delete analysis');
INSERT INTO "auth_permission" VALUES(8,2,'view_analysis','Can view analysis');
INSERT INTO "auth_permission" VALUES(9,3,'add_claim','Can add claim');
INSERT INTO "auth_permission" VALUES(10,3,'change_claim','Can change claim');
INSERT INTO "auth_permission" VALUES(11,3,'delete_claim','Can delete claim');
INSERT INTO "auth_permission" VALUES(12,3,'view_claim','Can view claim');
INSERT INTO "auth_permission" VALUES(13,4,'add_correction','Can add correction');
INSERT INTO "auth_permission" VALUES(14,4,'change_correction','Can change correction');
INSERT INTO "auth_permission" VALUES(15,4,'delete_correction','Can delete correction');
INSERT INTO "auth_permission" VALUES(16,4,'view_correction','Can view correction');
INSERT INTO "auth_permission" VALUES(17,5,'add_declinedtext','Can add declined text');
INSERT INTO "auth_permission" VALUES(18,5,'change_declinedtext','Can change declined text');
INSERT INTO "auth_permission" VALUES(19,5,'delete_declinedtext','Can delete declined text');
INSERT INTO "auth_permission" VALUES(20,5,'view_declinedtext','Can view declined text');
INSERT INTO "auth_permission" VALUES(21,6,'add_query','Can add query');
INSERT INTO "auth_permission" VALUES(22,6,'change_query','Can change query');
INSERT INTO "auth_permission" VALUES(23,6,'delete_query','Can delete query');
INSERT INTO "auth_permission" VALUES(24,6,'view_query','Can view query');
INSERT INTO "auth_permission" VALUES(25,7,'add_regrade','Can add regrade');
INSERT INTO "auth_permission" VALUES(26,7,'change_regrade','Can change regrade');
INSERT INTO "auth_permission" VALUES(27,7,'delete_regrade','Can delete regrade');
INSERT INTO "auth_permission" VALUES(28,7,'view_regrade','Can view regrade');
INSERT INTO "auth_permission" VALUES(29,8,'add_outcome','Can add outcome');
INSERT INTO "auth_permission" VALUES(30,8,'change_outcome','Can change outcome');
INSERT INTO "auth_permission" VALUES(31,8,'delete_outcome','Can delete outcome');
INSERT INTO "auth_permission" VALUES(32,8,'view_outcome','Can view outcome');
INSERT INTO "auth_permission" VALUES(33,9,'add_drill','Can add drill');
INSERT INTO "auth_permission" VALUES(34,9,'change_drill','Can change drill');
INSERT INTO "auth_permission" VALUES(35,9,'delete_drill','Can delete drill');
INSERT INTO "auth_permission" VALUES(36,9,'view_drill','Can view drill');
INSERT INTO "auth_permission" VALUES(37,10,'add_check','Can add check');
INSERT INTO "auth_permission" VALUES(38,10,'change_check','Can change check');
INSERT INTO "auth_permission" VALUES(39,10,'delete_check','Can delete check');
INSERT INTO "auth_permission" VALUES(40,10,'view_check','Can view check');
INSERT INTO "auth_permission" VALUES(41,11,'add_answer','Can add answer');
INSERT INTO "auth_permission" VALUES(42,11,'change_answer','Can change answer');
INSERT INTO "auth_permission" VALUES(43,11,'delete_answer','Can delete answer');
INSERT INTO "auth_permission" VALUES(44,11,'view_answer','Can view answer');
INSERT INTO "auth_permission" VALUES(45,12,'add_exam','Can add exam');
INSERT INTO "auth_permission" VALUES(46,12,'change_exam','Can change exam');
INSERT INTO "auth_permission" VALUES(47,12,'delete_exam','Can delete exam');
INSERT INTO "auth_permission" VALUES(48,12,'view_exam','Can view exam');
INSERT INTO "auth_permission" VALUES(49,13,'add_attempt','Can add attempt');
INSERT INTO "auth_permission" VALUES(50,13,'change_attempt','Can change attempt');
INSERT INTO "auth_permission" VALUES(51,13,'delete_attempt','Can delete attempt');
INSERT INTO "auth_permission" VALUES(52,13,'view_attempt','Can view attempt');
INSERT INTO "auth_permission" VALUES(53,14,'add_accommodation','Can add accommodation');
INSERT INTO "auth_permission" VALUES(54,14,'change_accommodation','Can change accommodation');
INSERT INTO "auth_permission" VALUES(55,14,'delete_accommodation','Can delete accommodation');
INSERT INTO "auth_permission" VALUES(56,14,'view_accommodation','Can view accommodation');
INSERT INTO "auth_permission" VALUES(57,15,'add_item','Can add item');
INSERT INTO "auth_permission" VALUES(58,15,'change_item','Can change item');
INSERT INTO "auth_permission" VALUES(59,15,'delete_item','Can delete item');
INSERT INTO "auth_permission" VALUES(60,15,'view_item','Can view item');
INSERT INTO "auth_permission" VALUES(61,16,'add_grade','Can add grade');
INSERT INTO "auth_permission" VALUES(62,16,'change_grade','Can change grade');
INSERT INTO "auth_permission" VALUES(63,16,'delete_grade','Can delete grade');
INSERT INTO "auth_permission" VALUES(64,16,'view_grade','Can view grade');
INSERT INTO "auth_permission" VALUES(65,17,'add_question','Can add question');
INSERT INTO "auth_permission" VALUES(66,17,'change_question','Can change question');
INSERT INTO "auth_permission" VALUES(67,17,'delete_question','Can delete question');
INSERT INTO "auth_permission" VALUES(68,17,'view_question','Can view question');
INSERT INTO "auth_permission" VALUES(69,18,'add_version','Can add version');
INSERT INTO "auth_permission" VALUES(70,18,'change_version','Can change version');
INSERT INTO "auth_permission" VALUES(71,18,'delete_version','Can delete version');
INSERT INTO "auth_permission" VALUES(72,18,'view_version','Can view version');
INSERT INTO "auth_permission" VALUES(73,19,'add_variant','Can add variant');
INSERT INTO "auth_permission" VALUES(74,19,'change_variant','Can change variant');
INSERT INTO "auth_permission" VALUES(75,19,'delete_variant','Can delete variant');
INSERT INTO "auth_permission" VALUES(76,19,'view_variant','Can view variant');
INSERT INTO "auth_permission" VALUES(77,20,'add_draft','Can add draft');
INSERT INTO "auth_permission" VALUES(78,20,'change_draft','Can change draft');
INSERT INTO "auth_permission" VALUES(79,20,'delete_draft','Can delete draft');
INSERT INTO "auth_permission" VALUES(80,20,'view_draft','Can view draft');
INSERT INTO "auth_permission" VALUES(81,21,'add_reservation','Can add reservation');
INSERT INTO "auth_permission" VALUES(82,21,'change_reservation','Can change reservation');
INSERT INTO "auth_permission" VALUES(83,21,'delete_reservation','Can delete reservation');
INSERT INTO "auth_permission" VALUES(84,21,'view_reservation','Can view reservation');
INSERT INTO "auth_permission" VALUES(85,22,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(86,22,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(87,22,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(88,22,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(89,23,'add_course','Can add course');
INSERT INTO "auth_permission" VALUES(90,23,'change_course','Can change course');
INSERT INTO "auth_permission" VALUES(91,23,'delete_course','Can delete course');
INSERT INTO "auth_permission" VALUES(92,23,'view_course','Can view course');
INSERT INTO "auth_permission" VALUES(93,24,'add_enrolment','Can add enrolment');
INSERT INTO "auth_permission" VALUES(94,24,'change_enrolment','Can change enrolment');
INSERT INTO "auth_permission" VALUES(95,24,'delete_enrolment','Can delete enrolment');
INSERT INTO "auth_permission" VALUES(96,24,'view_enrolment','Can view enrolment');
INSERT INTO "auth_permission" VALUES(97,25,'add_invitation','Can add invitation');
INSERT INTO "auth_permission" VALUES(98,25,'change_invitation','Can change invitation');
INSERT INTO "auth_permission" VALUES(99,25,'delete_invitation','Can delete invitation');
INSERT INTO "auth_permission" VALUES(100,25,'view_invitation','Can view invitation');
INSERT INTO "auth_permission" VALUES(101,26,'add_upload','Can add upload');
INSERT INTO "auth_permission" VALUES(102,26,'change_upload','Can change upload');
INSERT INTO "auth_permission" VALUES(103,26,'delete_upload','Can delete upload');
INSERT INTO "auth_permission" VALUES(104,26,'view_upload','Can view upload');
INSERT INTO "auth_permission" VALUES(105,27,'add_emailaddress','Can add email address');
INSERT INTO "auth_permission" VALUES(106,27,'change_emailaddress','Can change email address');
INSERT INTO "auth_permission" VALUES(107,27,'delete_emailaddress','Can delete email address');
INSERT INTO "auth_permission" VALUES(108,27,'view_emailaddress','Can view email address');
INSERT INTO "auth_permission" VALUES(109,28,'add_emailconfirmation','Can add email confirmation');
INSERT INTO "auth_permission" VALUES(110,28,'change_emailconfirmation','Can change email confirmation');
INSERT INTO "auth_permission" VALUES(111,28,'delete_emailconfirmation','Can delete email confirmation');
INSERT INTO "auth_permission" VALUES(112,28,'view_emailconfirmation','Can view email confirmation');
INSERT INTO "auth_permission" VALUES(113,29,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(114,29,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(115,29,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(116,29,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(117,30,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(118,30,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(119,30,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(120,30,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(121,31,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(122,31,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(123,31,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(124,31,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(125,32,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(126,32,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(127,32,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(128,32,'view_session','Can view session');
CREATE TABLE "courses_course" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "title" varchar(200) NOT NULL, "join_code" varchar(8) NOT NULL UNIQUE, "time_zone" varchar(64) NOT NULL, "exam_date" date NULL);
INSERT INTO "courses_course" VALUES(1,'Machine Learning','YAYU5YZD','UTC',NULL);
CREATE TABLE "courses_enrolment" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "role" varchar(10) NOT NULL, "is_active" bool NOT NULL, "name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "login" varchar(150) NOT NULL, "student_id" varchar(64) NOT NULL, "section" varchar(150) NOT NULL, "is_simulated" bool NOT NULL, "is_self_declared" bool NOT NULL, "claim_code" varchar(12) NOT NULL, "course_id" bigint NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_enrolment_per_course" UNIQUE ("course_id", "user_id"));
INSERT INTO "courses_enrolment" VALUES(1,'instructor',1,'Instructor','instructor@example.edu','','','',0,1,'',1,1);
INSERT INTO "courses_enrolment" VALUES(2,'student',1,'Student','student@example.edu','','','',0,1,'',1,2);
CREATE TABLE "courses_invitation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "role" varchar(10) NOT NULL, "name" varchar(150) NOT NULL, "token" varchar(32) NOT NULL UNIQUE, "expires_at" datetime NOT NULL, "course_id" bigint NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "courses_upload" ("id" char(32) NOT NULL PRIMARY KEY, "name" varchar(255) NOT NULL, "data" BLOB NOT NULL, "created_at" datetime NOT NULL, "sender_id" bigint NOT NULL REFERENCES "courses_enrolment" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "courses_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "email" varchar(254) NOT NULL UNIQUE, "name" varchar(150) NOT NULL, "is_active" bool NOT NULL, "may_create_courses" bool NOT NULL, "is_operator" bool NOT NULL, "is_sample" bool NOT NULL);
INSERT INTO "courses_user" VALUES(1,'!xVFbkP0Junl1WaeTTL4m8bpfaRRIBAzMmFjLSh0T',NULL,'instructor@example.edu','Instructor',1,0,0,0);
INSERT INTO "courses_user" VALUES(2,'!KiDvpd15yM5UXrucGHCMchGFcUsWt2EkL7hUN6Jk',NULL,'student@example.edu','Student',1,0,0,0);
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
INSERT INTO "django_content_type" VALUES(1,'mockterm','heartbeat');
INSERT INTO "django_content_type" VALUES(2,'review','analysis');
INSERT INTO "django_content_type" VALUES(3,'review','claim');
INSERT INTO "django_content_type" VALUES(4,'review','correction');
INSERT INTO "django_content_type" VALUES(5,'review','declinedtext');
INSERT INTO "django_content_type" VALUES(6,'review','query');
INSERT INTO "django_content_type" VALUES(7,'review','regrade');
INSERT INTO "django_content_type" VALUES(8,'review','outcome');
INSERT INTO "django_content_type" VALUES(9,'practice','drill');
INSERT INTO "django_content_type" VALUES(10,'practice','check');
INSERT INTO "django_content_type" VALUES(11,'exams','answer');
INSERT INTO "django_content_type" VALUES(12,'exams','exam');
INSERT INTO "django_content_type" VALUES(13,'exams','attempt');
INSERT INTO "django_content_type" VALUES(14,'exams','accommodation');
INSERT INTO "django_content_type" VALUES(15,'exams','item');
INSERT INTO "django_content_type" VALUES(16,'exams','grade');
INSERT INTO "django_content_type" VALUES(17,'questions','question');
INSERT INTO "django_content_type" VALUES(18,'questions','version');
INSERT INTO "django_content_type" VALUES(19,'questions','variant');
INSERT INTO "django_content_type" VALUES(20,'questions','draft');
INSERT INTO "django_content_type" VALUES(21,'questions','reservation');
INSERT INTO "django_content_type" VALUES(22,'courses','user');
INSERT INTO "django_content_type" VALUES(23,'courses','course');
INSERT INTO "django_content_type" VALUES(24,'courses','enrolment');
INSERT INTO "django_content_type" VALUES(25,'courses','invitation');
INSERT INTO "django_content_type" VALUES(26,'courses','upload');
INSERT INTO "django_content_type" VALUES(27,'account','emailaddress');
INSERT INTO "django_content_type" VALUES(28,'account','emailconfirmation');
INSERT INTO "django_content_type" VALUES(29,'auth','permission');
INSERT INTO "django_content_type" VALUES(30,'auth','group');
INSERT INTO "django_content_type" VALUES(31,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(32,'sessions','session');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'courses','0001_initial','2026-12-31 12:40:15.564474');
INSERT INTO "django_migrations" VALUES(2,'account','0001_initial','2026-12-31 12:40:15.601409');
INSERT INTO "django_migrations" VALUES(3,'account','0002_email_max_length','2026-12-31 12:40:15.619304');
INSERT INTO "django_migrations" VALUES(4,'account','0003_alter_emailaddress_create_unique_verified_email','2026-12-31 12:40:15.642303');
INSERT INTO "django_migrations" VALUES(5,'account','0004_alter_emailaddress_drop_unique_email','2026-12-31 12:40:15.655257');
INSERT INTO "django_migrations" VALUES(6,'account','0005_emailaddress_idx_upper_email','2026-12-31 12:40:15.673624');
INSERT INTO "django_migrations" VALUES(7,'account','0006_emailaddress_lower','2026-12-31 12:40:15.701771');
INSERT INTO "django_migrations" VALUES(8,'account','0007_emailaddress_idx_email','2026-12-31 12:40:15.722503');
INSERT INTO "django_migrations" VALUES(9,'account','0008_emailaddress_unique_primary_email_fixup','2026-12-31 12:40:15.734387');
INSERT INTO "django_migrations" VALUES(10,'account','0009_emailaddress_unique_primary_email','2026-12-31 12:40:15.748505');
INSERT INTO "django_migrations" VALUES(11,'contenttypes','0001_initial','2026-12-31 12:40:15.755546');
INSERT INTO "django_migrations" VALUES(12,'contenttypes','0002_remove_content_type_name','2026-12-31 12:40:15.780997');
INSERT INTO "django_migrations" VALUES(13,'auth','0001_initial','2026-12-31 12:40:15.801261');
INSERT INTO "django_migrations" VALUES(14,'auth','0002_alter_permission_name_max_length','2026-12-31 12:40:15.818468');
INSERT INTO "django_migrations" VALUES(15,'auth','0003_alter_user_email_max_length','2026-12-31 12:40:15.829674');
INSERT INTO "django_migrations" VALUES(16,'auth','0004_alter_user_username_opts','2026-12-31 12:40:15.840144');
INSERT INTO "django_migrations" VALUES(17,'auth','0005_alter_user_last_login_null','2026-12-31 12:40:15.848907');
INSERT INTO "django_migrations" VALUES(18,'auth','0006_require_contenttypes_0002','2026-12-31 12:40:15.853340');
INSERT INTO "django_migrations" VALUES(19,'auth','0007_alter_validators_add_error_messages','2026-12-31 12:40:15.861099');
INSERT INTO "django_migrations" VALUES(20,'auth','0008_alter_user_username_max_length','2026-12-31 12:40:15.872143');
INSERT INTO "django_migrations" VALUES(21,'auth','0009_alter_user_last_name_max_length','2026-12-31 12:40:15.885078');
INSERT INTO "django_migrations" VALUES(22,'auth','0010_alter_group_name_max_length','2026-12-31 12:40:15.894952');
INSERT INTO "django_migrations" VALUES(23,'auth','0011_update_proxy_permissions','2026-12-31 12:40:15.907380');
INSERT INTO "django_migrations" VALUES(24,'auth','0012_alter_user_first_name_max_length','2026-12-31 12:40:15.911845');
INSERT INTO "django_migrations" VALUES(25,'questions','0001_initial','2026-12-31 12:40:15.985979');
INSERT INTO "django_migrations" VALUES(26,'exams','0001_initial','2026-12-31 12:40:16.281373');
INSERT INTO "django_migrations" VALUES(27,'mockterm','0001_initial','2026-12-31 12:40:16.287046');
INSERT INTO "django_migrations" VALUES(28,'practice','0001_initial','2026-12-31 12:40:16.371868');
INSERT INTO "django_migrations" VALUES(29,'review','0001_initial','2026-12-31 12:40:16.876728');
INSERT INTO "django_migrations" VALUES(30,'sessions','0001_initial','2026-12-31 12:40:16.904727');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "exams_accommodation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "extra_minutes" smallint unsigned NOT NULL CHECK ("extra_minutes" >= 0), "extra_attempts" smallint unsigned NOT NULL CHECK ("extra_attempts" >= 0), "opens" datetime NULL, "closes" datetime NULL, "enrolment_id" bigint NOT NULL REFERENCES "courses_enrolment" ("id") DEFERRABLE INITIALLY DEFERRED, "exam_id" bigint NOT NULL REFERENCES "exams_exam" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_accommodation_each" UNIQUE ("exam_id", "enrolment_id"));
CREATE TABLE "exams_answer" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "part" varchar(100) NOT NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "text" text NOT NULL, "saved_at" datetime NOT NULL, "late" bool NOT NULL, "item_id" bigint NOT NULL REFERENCES "exams_item" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_answer_per_revision" UNIQUE ("item_id", "part", "revision"));
INSERT INTO "exams_answer" VALUES(1,'faulty',1,'131/2000','2026-12-31 12:40:19.825401',0,1);
INSERT INTO "exams_answer" VALUES(2,'from_a',1,'θ','2026-12-31 12:40:19.836088',0,1);
INSERT INTO "exams_answer" VALUES(3,'faulty',1,'131/2000','2026-12-31 12:40:19.935210',0,4);
CREATE TABLE "exams_attempt" ("id" char(32) NOT NULL PRIMARY KEY, "purpose" varchar(10) NOT NULL, "title" varchar(200) NOT NULL, "started_at" datetime NOT NULL, "deadline" datetime NULL, "closed_at" datetime NULL, "state" varchar(10) NOT NULL, "state_since" datetime NOT NULL, "tries" smallint unsigned NOT NULL CHECK ("tries" >= 0), "error" text NOT NULL, "points" decimal NOT NULL, "earned" decimal NULL, "unconfirmed" decimal NOT NULL, "self_marked" decimal NOT NULL, "enrolment_id" bigint NOT NULL REFERENCES "courses_enrolment" ("id") DEFERRABLE INITIALLY DEFERRED, "exam_id" bigint NULL REFERENCES "exams_exam" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "exams_attempt" VALUES('8bfa98faa226453fb49c51cda1354368','exam','Quiz','2026-12-31 12:40:19.768121',NULL,'2026-12-31 12:40:19.839766','graded','2026-12-31 12:40:19.892004',1,'',36,6,0,0,2,1);
INSERT INTO "exams_attempt" VALUES('409c60e371534e75be615b4ff092c750','exam','Quiz','2026-12-31 12:40:19.911532',NULL,NULL,'open','2026-12-31 12:40:19.916637',0,'',36,NULL,0,0,2,1);
CREATE TABLE "exams_exam" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(100) NOT NULL, "source" text NOT NULL, "published" bool NOT NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "course_id" bigint NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_exam_per_id" UNIQUE ("course_id", "slug"));
INSERT INTO "exams_exam" VALUES(1,'quiz','title: Quiz
sections:
  - questions: [two-suppliers, parabola, overfitting]
    points: 12
formula_sheet: $P(A, B) = P(A) P(B \mid A)$
',1,0,1);
CREATE TABLE "exams_grade" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "part" varchar(100) NOT NULL, "source" varchar(10) NOT NULL, "created_at" datetime NOT NULL, "is_current" bool NOT NULL, "verdict" varchar(10) NOT NULL, "score" real NOT NULL, "message" text NOT NULL, "mistake" varchar(200) NOT NULL, "slip" varchar(40) NOT NULL, "carried" bool NOT NULL, "criteria" text NOT NULL CHECK ((JSON_VALID("criteria") OR "criteria" IS NULL)), "answer_id" bigint NULL REFERENCES "exams_answer" ("id") DEFERRABLE INITIALLY DEFERRED, "author_id" bigint NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED, "variant_id" bigint NOT NULL REFERENCES "questions_variant" ("id") DEFERRABLE INITIALLY DEFERRED, "item_id" bigint NOT NULL REFERENCES "exams_item" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "score_is_a_share" CHECK ("score" BETWEEN 0.0 AND 1.0));
INSERT INTO "exams_grade" VALUES(1,'faulty','automatic','2026-12-31 12:40:19.889578',1,'correct',1.0,'','','',0,'[]',1,NULL,1,1);
INSERT INTO "exams_grade" VALUES(2,'from_a','automatic','2026-12-31 12:40:19.889654',1,'invalid',0.0,'“θ” is not a known name. Give the value alone, without words or variables.','','',0,'[]',2,NULL,1,1);
INSERT INTO "exams_grade" VALUES(3,'slope','automatic','2026-12-31 12:40:19.891252',1,'blank',0.0,'','','',0,'[]',NULL,NULL,2,2);
INSERT INTO "exams_grade" VALUES(4,'hessian','automatic','2026-12-31 12:40:19.891297',1,'blank',0.0,'','','',0,'[]',NULL,NULL,2,2);
INSERT INTO "exams_grade" VALUES(5,'shape','automatic','2026-12-31 12:40:19.891319',1,'blank',0.0,'','','',0,'[]',NULL,NULL,2,2);
INSERT INTO "exams_grade" VALUES(6,'facts','automatic','2026-12-31 12:40:19.891339',1,'blank',0.0,'','','',0,'[]',NULL,NULL,2,2);
INSERT INTO "exams_grade" VALUES(7,'gap','automatic','2026-12-31 12:40:19.891800',1,'blank',0.0,'','','',0,'[]',NULL,NULL,3,3);
INSERT INTO "exams_grade" VALUES(8,'remedy','automatic','2026-12-31 12:40:19.891831',1,'blank',0.0,'','','',0,'[]',NULL,NULL,3,3);
CREATE TABLE "exams_item" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" smallint unsigned NOT NULL CHECK ("position" >= 0), "section" varchar(200) NOT NULL, "title" varchar(200) NOT NULL, "points" smallint unsigned NOT NULL CHECK ("points" >= 0), "flagged" bool NOT NULL, "waived" text NOT NULL CHECK ((JSON_VALID("waived") OR "waived" IS NULL)), "attempt_id" char(32) NOT NULL REFERENCES "exams_attempt" ("id") DEFERRABLE INITIALLY DEFERRED, "variant_id" bigint NOT NULL REFERENCES "questions_variant" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_item_per_position" UNIQUE ("attempt_id", "position"));
INSERT INTO "exams_item" VALUES(1,1,'','Which supplier made the faulty part?',12,0,'{}','8bfa98faa226453fb49c51cda1354368',1);
INSERT INTO "exams_item" VALUES(2,2,'','A parabola',12,0,'{}','8bfa98faa226453fb49c51cda1354368',2);
INSERT INTO "exams_item" VALUES(3,3,'','A gap between errors',12,0,'{}','8bfa98faa226453fb49c51cda1354368',3);
INSERT INTO "exams_item" VALUES(4,1,'','Which supplier made the faulty part?',12,0,'{}','409c60e371534e75be615b4ff092c750',1);
INSERT INTO "exams_item" VALUES(5,2,'','A parabola',12,0,'{}','409c60e371534e75be615b4ff092c750',2);
INSERT INTO "exams_item" VALUES(6,3,'','A gap between errors',12,0,'{}','409c60e371534e75be615b4ff092c750',3);
CREATE TABLE "mockterm_cache" (
    "cache_key" varchar(255) NOT NULL PRIMARY KEY,
    "value" text NOT NULL,
    "expires" datetime NOT NULL
);
CREATE TABLE "mockterm_heartbeat" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "service" varchar(10) NOT NULL, "host" varchar(255) NOT NULL, "heard_at" datetime NOT NULL, CONSTRAINT "one_heartbeat_per_host" UNIQUE ("service", "host"));
CREATE TABLE "practice_check" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "counts" bool NOT NULL, "sent_at" datetime NOT NULL, "tries" smallint unsigned NOT NULL CHECK ("tries" >= 0), "answer_id" bigint NOT NULL REFERENCES "exams_answer" ("id") DEFERRABLE INITIALLY DEFERRED, "grade_id" bigint NULL UNIQUE REFERENCES "exams_grade" ("id") DEFERRABLE INITIALLY DEFERRED, "drill_id" char(32) NOT NULL REFERENCES "practice_drill" ("attempt_id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "practice_drill" ("attempt_id" char(32) NOT NULL PRIMARY KEY REFERENCES "exams_attempt" ("id") DEFERRABLE INITIALLY DEFERRED, "steps_shown" smallint unsigned NOT NULL CHECK ("steps_shown" >= 0), "topic" varchar(200) NOT NULL, "upcoming" text NOT NULL CHECK ((JSON_VALID("upcoming") OR "upcoming" IS NULL)));
CREATE TABLE "questions_draft" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(100) NOT NULL, "source" text NOT NULL, "base" integer unsigned NOT NULL CHECK ("base" >= 0), "saved_at" datetime NOT NULL, "author_id" bigint NOT NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED, "course_id" bigint NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_draft_each" UNIQUE ("course_id", "slug", "author_id"));
CREATE TABLE "questions_question" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(100) NOT NULL, "title" varchar(200) NOT NULL, "topic" varchar(200) NOT NULL, "path" varchar(255) NOT NULL, "is_withdrawn" bool NOT NULL, "course_id" bigint NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "current_id" bigint NULL REFERENCES "questions_version" ("id") DEFERRABLE INITIALLY DEFERRED, "latest_id" bigint NULL REFERENCES "questions_version" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_question_per_id" UNIQUE ("course_id", "slug"));
INSERT INTO "questions_question" VALUES(1,'two-suppliers','Which supplier made the faulty part?','probability/bayes','',0,1,1,1);
INSERT INTO "questions_question" VALUES(2,'parabola','A parabola','optimisation/stationary-points','',0,1,2,2);
INSERT INTO "questions_question" VALUES(3,'overfitting','A gap between errors','prediction/generalisation','',0,1,3,3);
CREATE TABLE "questions_reservation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(100) NOT NULL, "course_id" bigint NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_reservation_per_question" UNIQUE ("course_id", "slug"));
CREATE TABLE "questions_variant" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "seed" bigint NOT NULL, "fingerprint" varchar(24) NOT NULL, "times_dealt" integer unsigned NOT NULL CHECK ("times_dealt" >= 0), "in_pool" bool NOT NULL, "data" text NOT NULL CHECK ((JSON_VALID("data") OR "data" IS NULL)), "evidence" text NOT NULL CHECK ((JSON_VALID("evidence") OR "evidence" IS NULL)), "version_id" bigint NOT NULL REFERENCES "questions_version" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "questions_variant" VALUES(1,0,'b7c4069afc01f5fbd1a753b6',2,1,'{"seed": 0, "parameters": {"share": 0.65, "rate_a": 0.02, "rate_b": 0.15}, "prompt": "<p>Supplier A makes 65% of a factory\u2019s parts, and 2% of them are faulty.\nSupplier B makes the rest, and 15% of those are faulty.</p>", "parts": [{"name": "faulty", "prompt": "<p>What is the probability that a part picked at random is faulty?</p>", "weight": 1, "key": {"form": {"kind": "number", "variables": {}, "tolerance": null, "exact": false, "without": [], "options": 0}, "reference": "131/2000", "mistakes": [], "carried": null, "uses": []}, "answer": "<p><math><mrow displaystyle=\"true\" scriptlevel=\"0\"><mn>0.0655</mn></mrow></math></p>", "options": [], "rubric": [], "model_answers": []}, {"name": "from_a", "prompt": "<p>A part is faulty. What is the probability that it came from A?</p>", "weight": 1, "key": {"form": {"kind": "number", "variables": {}, "tolerance": null, "exact": false, "without": [], "options": 0}, "reference": "26/131", "mistakes": [{"name": "mistake 1", "reference": "13/20", "explanation": "<p>That is A\u2019s share of all parts. You also know that this part is faulty.</p>"}], "carried": "13/(1000*faulty)", "uses": ["faulty"]}, "answer": "<p><math><mrow displaystyle=\"true\" scriptlevel=\"0\"><mfrac><mn>26</mn><mn>131</mn></mfrac></mrow></math><wbr><math><mrow displaystyle=\"true\" scriptlevel=\"0\"><mrow></mrow><mo>\u2248</mo><mn>0.1985</mn></mrow></math></p>", "options": [], "rubric": [], "model_answers": []}], "solution": "<p>By total probability, <math><mi>P</mi><mo stretchy=\"false\">(</mo><mi>F</mi><mo stretchy=\"false\">)</mo><mo>=</mo><mn>0.65</mn><mo lspace=\"0.2222em\" rspace=\"0.2222em\">\u22c5</mo><mn>0.02</mn><mo>+</mo><mn>0.35</mn><mo lspace=\"0.2222em\" rspace=\"0.2222em\">\u22c5</mo><mn>0.15</mn></math><wbr><span class=\"unbroken\"><math><mrow></mrow><mo>=</mo><mn>0.0655</mn></math>.</span>\nBy Bayes\u2019 rule, <math><mi>P</mi><mo stretchy=\"false\">(</mo><mi>A</mi><mo>\u2223</mo><mi>F</mi><mo stretchy=\"false\">)</mo><mo>=</mo><mn>0.013</mn><mo lspace=\"0\" rspace=\"0\">/</mo><mn>0.0655</mn></math><wbr><math><mrow></mrow><mo>=</mo><mfrac><mn>26</mn><mn>131</mn></mfrac></math><wbr><span class=\"unbroken\"><math><mrow></mrow><mo>\u2248</mo><mn>0.1985</mn></math>.</span></p>"}','[{"part": "faulty", "line": 10, "key": [0.0655], "found": [0.06598], "standard_errors": [0.000555098854866134], "precision": 0.001, "mistakes": {}}, {"part": "from_a", "line": 11, "key": [0.1984732824427481], "found": [0.1968778417702334], "standard_errors": [0.0034616609329281077], "precision": 0.001, "mistakes": {"mistake 1": [0.65]}}]',1);
INSERT INTO "questions_variant" VALUES(2,0,'831a25aa166109c77fb28a6f',2,1,'{"seed": 0, "parameters": {"a": -3}, "prompt": "<p>Let <span class=\"unbroken\"><math><mi>f</mi><mo stretchy=\"false\">(</mo><mi>w</mi><mo stretchy=\"false\">)</mo><mo>=</mo><mo lspace=\"0\" rspace=\"0\">\u2212</mo><mn>3</mn><msup><mi>w</mi><mn>2</mn></msup></math>.</span></p>", "parts": [{"name": "slope", "prompt": "<p>What is <span class=\"unbroken\"><math><mrow><mi>f</mi><mo lspace=\"0.05em\" rspace=\"0\">\u2032</mo></mrow><mo stretchy=\"false\">(</mo><mi>w</mi><mo stretchy=\"false\">)</mo></math>?</span></p>", "weight": 1, "key": {"form": {"kind": "expression", "variables": {"w": "real"}, "tolerance": null, "exact": false, "without": [], "options": 0}, "reference": "-6*w", "mistakes": [], "carried": null, "uses": []}, "answer": "<p><math><mrow displaystyle=\"true\" scriptlevel=\"0\"><mo lspace=\"0\" rspace=\"0\">\u2212</mo><mn>6</mn><mi>w</mi></mrow></math></p>", "options": [], "rubric": [], "model_answers": []}, {"name": "hessian", "prompt": "<p>What is the Hessian of <span class=\"unbroken\"><math><mi>f</mi><mo stretchy=\"false\">(</mo><mi>w</mi><mo stretchy=\"false\">)</mo><mo>+</mo><msup><mi>v</mi><mn>2</mn></msup></math>?</span></p>", "weight": 1, "key": {"form": {"kind": "matrix", "variables": {}, "tolerance": null, "exact": false, "without": [], "options": 0}, "reference": "[[-6, 0], [0, 2]]", "mistakes": [], "carried": null, "uses": []}, "answer": "<p><math><mrow displaystyle=\"true\" scriptlevel=\"0\"><mrow><mo>[</mo><mtable displaystyle=\"false\" scriptlevel=\"0\"><mtr><mtd><mo lspace=\"0\" rspace=\"0\">\u2212</mo><mn>6</mn></mtd><mtd><mn>0</mn></mtd></mtr><mtr><mtd><mn>0</mn></mtd><mtd><mn>2</mn></mtd></mtr></mtable><mo>]</mo></mrow></mrow></math></p>", "options": [], "rubric": [], "model_answers": []}, {"name": "shape", "prompt": "<p>What does <math><mi>f</mi></math> have at 0?</p>", "weight": 1, "key": {"form": {"kind": "choice", "variables": {}, "tolerance": null, "exact": false, "without": [], "options": 2}, "reference": "1", "mistakes": [], "carried": null, "uses": []}, "answer": "", "options": [{"id": 0, "text": "<p>A minimum</p>", "right": false, "reason": ""}, {"id": 1, "text": "<p>A maximum</p>", "right": true, "reason": ""}], "rubric": [], "model_answers": []}, {"name": "facts", "prompt": "<p>Which statements are true?</p>", "weight": 1, "key": {"form": {"kind": "all_that_apply", "variables": {}, "tolerance": null, "exact": false, "without": [], "options": 3}, "reference": "0,2", "mistakes": [], "carried": null, "uses": []}, "answer": "", "options": [{"id": 0, "text": "<p>It has one stationary point.</p>", "right": true, "reason": "<p>Its slope is zero only at 0.</p>"}, {"id": 1, "text": "<p>It is monotonic.</p>", "right": false, "reason": "<p>Its slope changes sign.</p>"}, {"id": 2, "text": "<p>It is even.</p>", "right": true, "reason": ""}], "rubric": [], "model_answers": []}], "solution": "<p>Differentiate term by term: <span class=\"unbroken\"><math><mrow><mi>f</mi><mo lspace=\"0.05em\" rspace=\"0\">\u2032</mo></mrow><mo stretchy=\"false\">(</mo><mi>w</mi><mo stretchy=\"false\">)</mo><mo>=</mo><mo lspace=\"0\" rspace=\"0\">\u2212</mo><mn>6</mn><mi>w</mi></math>.</span></p>"}','[{"part": "slope", "line": 9, "key": [-12.083993748018756, 8.015825952522142, -11.690460928617213], "found": [-12.083993748018758, 8.015825952522142, -11.690460928617213], "standard_errors": [0.0, 0.0, 0.0], "precision": 1e-05, "mistakes": {}}, {"part": "hessian", "line": 10, "key": [-6.0, 0.0, 0.0, 2.0], "found": [-6.0, 0.0, 0.0, 2.0], "standard_errors": [0.0, 0.0, 0.0, 0.0], "precision": 0.001, "mistakes": {}}, {"part": "shape", "line": 11, "key": [0.0, 1.0], "found": [0.0, 1.0], "standard_errors": [0.0, 0.0], "precision": 1e-05, "mistakes": {}}]',2);
INSERT INTO "questions_variant" VALUES(3,0,'f023f8f6e7e700f407f86bad',2,1,'{"seed": 0, "parameters": {"train": 9, "test": 28}, "prompt": "<p>A classifier errs on 9% of its training data and 28% of its test data.</p>", "parts": [{"name": "gap", "prompt": "<p>How many percentage points apart are these?</p>", "weight": 1, "key": {"form": {"kind": "integer", "variables": {}, "tolerance": null, "exact": false, "without": [], "options": 0}, "reference": "19", "mistakes": [], "carried": null, "uses": []}, "answer": "<p><math><mrow displaystyle=\"true\" scriptlevel=\"0\"><mn>19</mn></mrow></math></p>", "options": [], "rubric": [], "model_answers": []}, {"name": "remedy", "prompt": "<p>Name the problem, and one remedy.</p>", "weight": 1, "key": null, "answer": "", "options": [], "rubric": [{"points": 1, "text": "<p>Says that the model overfits.</p>"}, {"points": 2, "text": "<p>Names a remedy that lowers variance.</p>"}], "model_answers": ["<p>It overfits, and a penalty on the weights would help.</p>"]}], "solution": "<p>The gap is 19 points, which is the mark of overfitting.</p>"}','[{"part": "gap", "line": 9, "key": [19.0], "found": [19.0], "standard_errors": [0.0], "precision": 1e-09, "mistakes": {}}]',3);
CREATE TABLE "questions_version" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "source" text NOT NULL, "original" BLOB NULL, "trusted" bool NOT NULL, "is_synced" bool NOT NULL, "exported_to" text NOT NULL, "note" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "passed" bool NOT NULL, "problem" text NOT NULL, "warnings" text NOT NULL CHECK ((JSON_VALID("warnings") OR "warnings" IS NULL)), "pool_size" integer unsigned NOT NULL CHECK ("pool_size" >= 0), "exhausted" bool NOT NULL, "leased_until" datetime NULL, "setback" text NOT NULL, "retry_at" datetime NULL, "author_id" bigint NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED, "question_id" bigint NOT NULL REFERENCES "questions_question" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_version_per_number" UNIQUE ("question_id", "number"));
INSERT INTO "questions_version" VALUES(1,1,'---
title: Which supplier made the faulty part?
topic: probability/bayes
parameters:
  share: {from: 0.2, to: 0.8, step: 0.05}
  rate_a: [0.02, 0.03, 0.04, 0.05]
  rate_b: [0.08, 0.1, 0.12, 0.15]
---
```python
faulty = number(share * rate_a + (1 - share) * rate_b)
from_a = number(
    share * rate_a / faulty,
    mistake(share, "That is A''s share of all parts. You also know that this part is faulty."),
)

def verify(rng, share, rate_a, rate_b):
    is_a = rng.random(200_000) < share
    is_faulty = rng.random(200_000) < np.where(is_a, rate_a, rate_b)
    return {"faulty": estimate(is_faulty), "from_a": estimate(is_a[is_faulty])}
```

Supplier A makes <<share:%>> of a factory''s parts, and <<rate_a:%>> of them are faulty.
Supplier B makes the rest, and <<rate_b:%>> of those are faulty.

## faulty
What is the probability that a part picked at random is faulty?

## from_a
A part is faulty. What is the probability that it came from A?

## Solution
By total probability, $P(F) = <<share>> \cdot <<rate_a>> + <<1 - share>> \cdot <<rate_b>> = <<faulty>>$.
By Bayes'' rule, $P(A \mid F) = <<share * rate_a>> / <<faulty>> = <<from_a>>$.
',NULL,1,0,'','','2026-12-31 12:40:17.551641',1,'','[]',1,1,NULL,'',NULL,NULL,1);
INSERT INTO "questions_version" VALUES(2,1,'---
title: A parabola
topic: optimisation/stationary-points
parameters:
  a: {from: -30, to: 30, except: [0]}
---
```python
w = variable("w")
slope = expression(2 * a * w)
hessian = matrix([[2 * a, 0], [0, 2]])
shape = choice(shuffle=False)
facts = all_that_apply(shuffle=False)

def verify(a):
    def f(w):
        return a * w**2

    return {
        "slope": lambda w: (f(w + 1) - f(w - 1)) / 2,
        "hessian": np.diag([f(1) + f(-1), 2]),
        "shape": [f(1) > 0, f(1) < 0],
    }
```
Let $f(w) = <<a>>w^2$.

## slope
What is $f''(w)$?

## hessian
What is the Hessian of $f(w) + v^2$?

## shape
What does $f$ have at 0?

- [<<a > 0>>] A minimum
- [<<a < 0>>] A maximum

## facts
Which statements are true?

- [x] It has one stationary point.
  > Its slope is zero only at 0.
- [ ] It is monotonic.
  > Its slope changes sign.
- [x] It is even.

## Solution
Differentiate term by term: $f''(w) = <<slope>>$.
',NULL,1,0,'','','2026-12-31 12:40:19.491540',1,'','[]',1,1,NULL,'',NULL,NULL,2);
INSERT INTO "questions_version" VALUES(3,1,'---
title: A gap between errors
topic: prediction/generalisation
parameters:
  train: {from: 1, to: 9}
  test: {from: 20, to: 35}
---
```python
gap = integer(test - train)
remedy = written()

def verify(train, test):
    return {"gap": len(np.arange(train, test))}
```
A classifier errs on <<train>>% of its training data and <<test>>% of its test data.

## gap
How many percentage points apart are these?

## remedy
Name the problem, and one remedy.

- [1] Says that the model overfits.
- [2] Names a remedy that lowers variance.

### Model answer
It overfits, and a penalty on the weights would help.

## Solution
The gap is <<gap>> points, which is the mark of overfitting.
',NULL,1,0,'','','2026-12-31 12:40:19.657533',1,'','[]',1,1,NULL,'',NULL,NULL,3);
CREATE TABLE "review_analysis" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "data" text NOT NULL CHECK ((JSON_VALID("data") OR "data" IS NULL)), "stamp" varchar(50) NOT NULL, "made_at" datetime NULL, "asked_at" datetime NULL, "exam_id" bigint NOT NULL UNIQUE REFERENCES "exams_exam" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "review_claim" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "until" datetime NOT NULL, "answer_id" bigint NOT NULL UNIQUE REFERENCES "exams_answer" ("id") DEFERRABLE INITIALLY DEFERRED, "marker_id" bigint NOT NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "review_correction" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "is_replayed" bool NOT NULL, "data" text NULL CHECK ((JSON_VALID("data") OR "data" IS NULL)), "problem" text NOT NULL, "doubtful" text NOT NULL CHECK ((JSON_VALID("doubtful") OR "doubtful" IS NULL)), "corrected_id" bigint NULL REFERENCES "questions_variant" ("id") DEFERRABLE INITIALLY DEFERRED, "seen_id" bigint NOT NULL REFERENCES "questions_variant" ("id") DEFERRABLE INITIALLY DEFERRED, "regrade_id" bigint NOT NULL REFERENCES "review_regrade" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "review_declinedtext" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "created_at" datetime NOT NULL, "answer_id" bigint NOT NULL UNIQUE REFERENCES "exams_answer" ("id") DEFERRABLE INITIALLY DEFERRED, "author_id" bigint NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "review_outcome" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "stage" varchar(10) NOT NULL, "is_corrected" bool NOT NULL, "before" decimal NULL, "after" decimal NULL, "dropped" decimal NOT NULL, "has_staff_grade" bool NOT NULL, "problem" text NOT NULL, "correction_id" bigint NOT NULL REFERENCES "review_correction" ("id") DEFERRABLE INITIALLY DEFERRED, "item_id" bigint NOT NULL REFERENCES "exams_item" ("id") DEFERRABLE INITIALLY DEFERRED, "regrade_id" bigint NOT NULL REFERENCES "review_regrade" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "review_query" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "part" varchar(100) NOT NULL, "kind" varchar(10) NOT NULL, "text" text NOT NULL, "created_at" datetime NOT NULL, "reply" text NOT NULL, "replied_at" datetime NULL, "item_id" bigint NOT NULL REFERENCES "exams_item" ("id") DEFERRABLE INITIALLY DEFERRED, "replied_by_id" bigint NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "review_regrade" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "slug" varchar(100) NOT NULL, "created_at" datetime NOT NULL, "decisions" text NOT NULL CHECK ((JSON_VALID("decisions") OR "decisions" IS NULL)), "state" varchar(10) NOT NULL, "paused" bool NOT NULL, "turn" integer unsigned NOT NULL CHECK ("turn" >= 0), "touched_at" datetime NOT NULL, "tries" smallint unsigned NOT NULL CHECK ("tries" >= 0), "error" text NOT NULL, "author_id" bigint NULL REFERENCES "courses_user" ("id") DEFERRABLE INITIALLY DEFERRED, "course_id" bigint NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "questions_version" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE INDEX "courses_invitation_course_id_114d9430" ON "courses_invitation" ("course_id");
CREATE INDEX "courses_upload_sender_id_6f45f565" ON "courses_upload" ("sender_id");
CREATE INDEX "courses_enrolment_claim_code_67521c8c" ON "courses_enrolment" ("claim_code");
CREATE INDEX "courses_enrolment_course_id_610f89e2" ON "courses_enrolment" ("course_id");
CREATE INDEX "courses_enrolment_user_id_9dfa02fe" ON "courses_enrolment" ("user_id");
CREATE INDEX "account_emailconfirmation_email_address_id_5b7f8c58" ON "account_emailconfirmation" ("email_address_id");
CREATE UNIQUE INDEX "account_emailaddress_user_id_email_987c8728_uniq" ON "account_emailaddress" ("user_id", "email");
CREATE UNIQUE INDEX "unique_verified_email" ON "account_emailaddress" ("email") WHERE "verified";
CREATE INDEX "account_emailaddress_user_id_2c513194" ON "account_emailaddress" ("user_id");
CREATE INDEX "account_emailaddress_email_03be32b2" ON "account_emailaddress" ("email");
CREATE UNIQUE INDEX "unique_primary_email" ON "account_emailaddress" ("user_id", "primary") WHERE "primary";
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "questions_variant_version_id_a56c53de" ON "questions_variant" ("version_id");
CREATE INDEX "questions_draft_author_id_74cda392" ON "questions_draft" ("author_id");
CREATE INDEX "questions_draft_course_id_4cd3a9d3" ON "questions_draft" ("course_id");
CREATE INDEX "questions_reservation_course_id_f1e0c1a9" ON "questions_reservation" ("course_id");
CREATE INDEX "questions_version_author_id_67f4c7d1" ON "questions_version" ("author_id");
CREATE INDEX "questions_version_question_id_beff8399" ON "questions_version" ("question_id");
CREATE UNIQUE INDEX "distinct_variants" ON "questions_variant" ("version_id", "seed", "fingerprint") WHERE "in_pool";
CREATE INDEX "questions_question_course_id_354550c2" ON "questions_question" ("course_id");
CREATE INDEX "questions_question_current_id_e7812171" ON "questions_question" ("current_id");
CREATE INDEX "questions_question_latest_id_99cbeb4c" ON "questions_question" ("latest_id");
CREATE UNIQUE INDEX "one_built_in_per_id" ON "questions_question" ("slug") WHERE "course_id" IS NULL;
CREATE INDEX "exams_attempt_state_a15fa993" ON "exams_attempt" ("state");
CREATE INDEX "exams_attempt_enrolment_id_d97fa145" ON "exams_attempt" ("enrolment_id");
CREATE INDEX "exams_attempt_exam_id_3d78bf6c" ON "exams_attempt" ("exam_id");
CREATE INDEX "exams_exam_slug_89f6dffd" ON "exams_exam" ("slug");
CREATE INDEX "exams_exam_course_id_67ded634" ON "exams_exam" ("course_id");
CREATE UNIQUE INDEX "one_open_attempt" ON "exams_attempt" ("enrolment_id", "exam_id") WHERE "state" = 'open';
CREATE INDEX "exams_accommodation_enrolment_id_269ab579" ON "exams_accommodation" ("enrolment_id");
CREATE INDEX "exams_accommodation_exam_id_96b49f8a" ON "exams_accommodation" ("exam_id");
CREATE INDEX "exams_item_variant_id_34768b71" ON "exams_item" ("variant_id");
CREATE UNIQUE INDEX "one_current_grade" ON "exams_grade" ("item_id", "part") WHERE "is_current";
CREATE INDEX "exams_grade_answer_id_8c312d2b" ON "exams_grade" ("answer_id");
CREATE INDEX "exams_grade_author_id_f6681452" ON "exams_grade" ("author_id");
CREATE INDEX "exams_grade_variant_id_1a08bfb5" ON "exams_grade" ("variant_id");
CREATE INDEX "exams_grade_item_id_8cf4fc07" ON "exams_grade" ("item_id");
CREATE INDEX "grades_awaiting_staff" ON "exams_grade" ("item_id") WHERE ("is_current" AND ("source" = 'self' OR "verdict" = 'unmarked'));
CREATE INDEX "late_answers" ON "exams_answer" ("item_id") WHERE "late";
CREATE INDEX "practice_check_answer_id_0d7903a3" ON "practice_check" ("answer_id");
CREATE INDEX "practice_check_drill_id_c1855489" ON "practice_check" ("drill_id");
CREATE INDEX "unmarked_checks" ON "practice_check" ("sent_at") WHERE "grade_id" IS NULL;
CREATE INDEX "review_claim_marker_id_4c710eee" ON "review_claim" ("marker_id");
CREATE INDEX "review_declinedtext_author_id_aa19418e" ON "review_declinedtext" ("author_id");
CREATE INDEX "review_query_item_id_af116e54" ON "review_query" ("item_id");
CREATE INDEX "review_query_replied_by_id_330cf6f2" ON "review_query" ("replied_by_id");
CREATE INDEX "review_regrade_author_id_69b4654d" ON "review_regrade" ("author_id");
CREATE INDEX "review_regrade_course_id_366bf254" ON "review_regrade" ("course_id");
CREATE INDEX "review_regrade_version_id_975df3e0" ON "review_regrade" ("version_id");
CREATE INDEX "review_outcome_correction_id_633fba2f" ON "review_outcome" ("correction_id");
CREATE INDEX "review_outcome_item_id_698a98ec" ON "review_outcome" ("item_id");
CREATE INDEX "review_correction_corrected_id_e724928a" ON "review_correction" ("corrected_id");
CREATE INDEX "review_correction_seen_id_6e9125cb" ON "review_correction" ("seen_id");
CREATE INDEX "review_correction_regrade_id_2176f501" ON "review_correction" ("regrade_id");
CREATE UNIQUE INDEX "one_unfinished_regrade" ON "review_regrade" ("course_id", "slug") WHERE NOT ("state" = 'done');
CREATE INDEX "outcomes_by_stage" ON "review_outcome" ("regrade_id", "stage", "id");
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
CREATE INDEX "mockterm_cache_expires" ON "mockterm_cache" ("expires");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('courses_enrolment',2);
INSERT INTO "sqlite_sequence" VALUES('django_migrations',30);
INSERT INTO "sqlite_sequence" VALUES('account_emailaddress',0);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',32);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',128);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('questions_version',3);
INSERT INTO "sqlite_sequence" VALUES('questions_question',3);
INSERT INTO "sqlite_sequence" VALUES('exams_exam',1);
INSERT INTO "sqlite_sequence" VALUES('exams_accommodation',0);
INSERT INTO "sqlite_sequence" VALUES('exams_item',6);
INSERT INTO "sqlite_sequence" VALUES('exams_grade',8);
INSERT INTO "sqlite_sequence" VALUES('exams_answer',3);
INSERT INTO "sqlite_sequence" VALUES('review_correction',0);
INSERT INTO "sqlite_sequence" VALUES('courses_course',1);
INSERT INTO "sqlite_sequence" VALUES('courses_user',2);
INSERT INTO "sqlite_sequence" VALUES('questions_variant',3);
COMMIT;
