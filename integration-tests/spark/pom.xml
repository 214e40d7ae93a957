<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.simdjsonarrow</groupId>
    <artifactId>simdjson-arrow-integration-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>simdjson-arrow-integration-spark</artifactId>
  <name>simdjson-arrow on a Spark cluster</name>

  <properties>
    <!-- The Spark of the image, which .ci/run also installs, and the Hadoop inside it. -->
    <spark.distribution.version>4.1.2</spark.distribution.version>
    <hadoop.version>3.4.2</hadoop.version>
    <!-- The SDK that S3Mock is built on. -->
    <aws.version>2.40.0</aws.version>
    <s3a.folder>${project.build.directory}/s3a</s3a.folder>
  </properties>

  <dependencies>
    <!-- Only so that the shipped jar is built first: none of the product is on the tests' class path. -->
    <dependency>
      <groupId>io.github.simdjsonarrow</groupId>
      <artifactId>simdjson-arrow-spark</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.github.simdjsonarrow</groupId>
      <artifactId>simdjson-arrow-integration-support</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.simdjsonarrow</groupId>
      <artifactId>simdjson-arrow-benchmarks-store</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.adobe.testing</groupId>
      <artifactId>s3mock</artifactId>
      <version>4.11.0</version>
      <scope>test</scope>
    </dependency>
    <!-- S3Mock's logger needs a newer one than Testcontainers brings. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>

    <!-- s3a, with the parts of the SDK that it uses in place of the bundle of all of it. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-aws</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>bundle</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>s3-transfer-manager</artifactId>
      <version>${aws.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>clusters</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeGroupIds>org.apache.hadoop,software.amazon,org.reactivestreams</includeGroupIds>
                  <outputDirectory>${s3a.folder}</outputDirectory>
                  <stripVersion>true</stripVersion>
                  <overWriteReleases>true</overWriteReleases>
                  <silent>true</silent>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <shipped.jar>${project.basedir}/../../spark-connector/target/simdjson-arrow-spark-4_2.13-${project.version}.jar</shipped.jar>
                <spark.image>apache/spark:${spark.distribution.version}-python3</spark.image>
                <s3a.folder>${s3a.folder}</s3a.folder>
                <work.folder>${project.build.directory}/work</work.folder>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
