<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.simdjsonarrow</groupId>
    <artifactId>simdjson-arrow-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>simdjson-arrow-integration-tests</artifactId>
  <packaging>pom</packaging>
  <name>simdjson-arrow integration tests</name>
  <description>The shipped jars in other processes. Every build compiles these tests; -Pclusters runs them.</description>

  <modules>
    <module>support</module>
    <module>spark</module>
    <module>flink</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- -Dcontainers=true says that a Docker engine is there. Without it the tests on containers are skipped. -->
    <containers>false</containers>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.simdjsonarrow</groupId>
        <artifactId>simdjson-arrow-integration-support</artifactId>
        <version>${project.version}</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>org.testcontainers</groupId>
        <artifactId>testcontainers-bom</artifactId>
        <version>2.0.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.23.1</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <profiles>
    <profile>
      <id>clusters</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
              <systemPropertyVariables>
                <containers>${containers}</containers>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
